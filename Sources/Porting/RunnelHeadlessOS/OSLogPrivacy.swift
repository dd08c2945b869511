/// Whether a value may be read in the log.
public struct OSLogPrivacy {
    /// What stands in the place of a hidden value.
    public enum Mask {
        /// A hash, which is the same for equal values while the process runs.
        case hash
        /// `<private>`.
        case none
    }

    /// Nil leaves it to the value's type.
    private let isHidden: Bool?
    private let mask: Mask

    /// Shows the value.
    public static var `public`: OSLogPrivacy { OSLogPrivacy(isHidden: false, mask: .none) }
    /// Hides the value.
    public static var `private`: OSLogPrivacy { .private(mask: .none) }
    /// Hides the value.
    public static var sensitive: OSLogPrivacy { .private(mask: .none) }
    /// Shows numbers and Booleans, and hides all else.
    public static var auto: OSLogPrivacy { .auto(mask: .none) }

    /// Hides the value behind `mask`.
    public static func `private`(mask: Mask) -> OSLogPrivacy { OSLogPrivacy(isHidden: true, mask: mask) }
    /// Hides the value behind `mask`.
    public static func sensitive(mask: Mask) -> OSLogPrivacy { .private(mask: mask) }
    /// Shows numbers and Booleans, and hides all else behind `mask`.
    public static func auto(mask: Mask) -> OSLogPrivacy { OSLogPrivacy(isHidden: nil, mask: mask) }

    func applied(to text: String, isScalar: Bool) -> String {
        guard isHidden ?? !isScalar else { return text }
        return mask == .hash ? "<mask.hash: '\(String(UInt(bitPattern: text.hashValue), radix: 16))'>" : "<private>"
    }
}
