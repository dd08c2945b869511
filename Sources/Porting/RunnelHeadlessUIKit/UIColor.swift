/// A colour. The system's colours have the values of the light appearance in iOS 16 to 18.
open class UIColor: NSObject, @unchecked Sendable {
    /// As in UIKit, colours are equal only if they were made in the same way.
    private enum Origin: Hashable {
        case rgb, gray
        case system(String)
    }

    private let origin: Origin
    /// Red, green, blue and alpha.
    private let components: [CGFloat]

    private init(_ origin: Origin, _ red: CGFloat, _ green: CGFloat, _ blue: CGFloat, _ alpha: CGFloat) {
        self.origin = origin
        components = [red, green, blue, min(max(alpha, 0), 1)]
    }

    /// Makes a colour from components between 0 and 1.
    public convenience init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {
        self.init(.rgb, red, green, blue, alpha)
    }

    /// Makes a grey.
    public convenience init(white: CGFloat, alpha: CGFloat) { self.init(.gray, white, white, white, alpha) }

    /// The same colour with another opacity.
    open func withAlphaComponent(_ alpha: CGFloat) -> UIColor {
        UIColor(origin, components[0], components[1], components[2], alpha)
    }

    /// Writes each component that is asked for.
    @discardableResult
    open func getRed(
        _ red: UnsafeMutablePointer<CGFloat>?, green: UnsafeMutablePointer<CGFloat>?,
        blue: UnsafeMutablePointer<CGFloat>?, alpha: UnsafeMutablePointer<CGFloat>?
    ) -> Bool {
        for (place, component) in zip([red, green, blue, alpha], components) { place?.pointee = component }
        return true
    }

    open override func isEqual(_ object: Any?) -> Bool {
        (object as? UIColor).map { $0.origin == origin && $0.components == components } ?? false
    }

    open override var hash: Int { components.hashValue }

    private static func system(_ name: String, _ rgb: Int, alpha: CGFloat = 1) -> UIColor {
        UIColor(.system(name), CGFloat(rgb >> 16) / 255, CGFloat(rgb >> 8 & 255) / 255, CGFloat(rgb & 255) / 255, alpha)
    }
}

extension UIColor {
    /// Clear.
    public static let clear: UIColor = UIColor(white: 0, alpha: 0)
    /// Black.
    public static let black: UIColor = UIColor(white: 0, alpha: 1)
    /// Dark grey.
    public static let darkGray: UIColor = UIColor(white: 1 / 3, alpha: 1)
    /// Grey.
    public static let gray: UIColor = UIColor(white: 0.5, alpha: 1)
    /// Light grey.
    public static let lightGray: UIColor = UIColor(white: 2 / 3, alpha: 1)
    /// White.
    public static let white: UIColor = UIColor(white: 1, alpha: 1)
    /// Red.
    public static let red: UIColor = UIColor(red: 1, green: 0, blue: 0, alpha: 1)
    /// Green.
    public static let green: UIColor = UIColor(red: 0, green: 1, blue: 0, alpha: 1)
    /// Blue.
    public static let blue: UIColor = UIColor(red: 0, green: 0, blue: 1, alpha: 1)
    /// Cyan.
    public static let cyan: UIColor = UIColor(red: 0, green: 1, blue: 1, alpha: 1)
    /// Yellow.
    public static let yellow: UIColor = UIColor(red: 1, green: 1, blue: 0, alpha: 1)
    /// Magenta.
    public static let magenta: UIColor = UIColor(red: 1, green: 0, blue: 1, alpha: 1)
    /// Orange.
    public static let orange: UIColor = UIColor(red: 1, green: 0.5, blue: 0, alpha: 1)
    /// Purple.
    public static let purple: UIColor = UIColor(red: 0.5, green: 0, blue: 0.5, alpha: 1)
    /// Brown.
    public static let brown: UIColor = UIColor(red: 0.6, green: 0.4, blue: 0.2, alpha: 1)

    /// The system's red.
    public static let systemRed: UIColor = system("red", 0xFF3B30)
    /// The system's orange.
    public static let systemOrange: UIColor = system("orange", 0xFF9500)
    /// The system's yellow.
    public static let systemYellow: UIColor = system("yellow", 0xFFCC00)
    /// The system's green.
    public static let systemGreen: UIColor = system("green", 0x34C759)
    /// The system's mint.
    public static let systemMint: UIColor = system("mint", 0x00C7BE)
    /// The system's teal.
    public static let systemTeal: UIColor = system("teal", 0x30B0C7)
    /// The system's cyan.
    public static let systemCyan: UIColor = system("cyan", 0x32ADE6)
    /// The system's blue.
    public static let systemBlue: UIColor = system("blue", 0x007AFF)
    /// The system's indigo.
    public static let systemIndigo: UIColor = system("indigo", 0x5856D6)
    /// The system's purple.
    public static let systemPurple: UIColor = system("purple", 0xAF52DE)
    /// The system's pink.
    public static let systemPink: UIColor = system("pink", 0xFF2D55)
    /// The system's brown.
    public static let systemBrown: UIColor = system("brown", 0xA2845E)
    /// The system's grey.
    public static let systemGray: UIColor = system("gray", 0x8E8E93)
    /// The system's background.
    public static let systemBackground: UIColor = system("background", 0xFFFFFF)
    /// The colour of text.
    public static let label: UIColor = system("label", 0)
    /// The colour of lesser text.
    public static let secondaryLabel: UIColor = system("secondaryLabel", 0x3C3C43, alpha: 0.6)
}
