#import "TLCompass.h"

@implementation TLCompass
@end
