#import <Foundation/Foundation.h>

@interface TLCompass : NSObject
@end
