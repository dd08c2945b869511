import Foundation
import RunnelPortRuntime

extension RunnelFoundation {
    /// An error's `localizedDescription`, in Apple's words. Because the prelude declares that property in an extension,
    /// a subclass of `NSError` cannot override it, and it cannot meet a public protocol's requirement.
    public static func localizedDescription(of error: any Error) -> String {
        let error = error as NSError
        let text = error.localizedDescription
        let opening = "The operation could not be completed."
        guard error.userInfo[NSLocalizedDescriptionKey] == nil, text.hasPrefix(opening) else { return text }
        if error.domain == NSCocoaErrorDomain {
            if let known = cocoaDescriptions[CocoaError.Code(rawValue: error.code)] { return known }
            RunnelGap.qualify("Linux's wording for an error in NSCocoaErrorDomain")
        }
        return "The operation couldn’t be completed." + text.dropFirst(opening.count)
    }

    /// Apple's descriptions of coding errors. Its other descriptions name a file, and vary with the call, so they are
    /// not copied.
    private static let cocoaDescriptions: [CocoaError.Code: String] = [
        .propertyListReadCorrupt: "The data couldn’t be read because it isn’t in the correct format.",
        .coderReadCorrupt: "The data couldn’t be read because it isn’t in the correct format.",
        .coderValueNotFound: "The data couldn’t be read because it is missing.",
        CocoaError.Code(rawValue: 4866): "The data couldn’t be written because it isn’t in the correct format.",
    ]
}
