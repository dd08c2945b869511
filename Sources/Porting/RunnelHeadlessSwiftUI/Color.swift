import RunnelPortRuntime

/// A colour as a value, which can be stored and compared.
public struct Color: Hashable, Sendable, CustomStringConvertible {
    /// The space that components are given in.
    public enum RGBColorSpace: Hashable, Sendable {
        case sRGB, sRGBLinear, displayP3
    }

    fileprivate indirect enum Recipe: Hashable, Sendable {
        case standard(String, UIColor?)
        case asset(String, Bundle?)
        case components(RGBColorSpace, [Double])
        case uiKit(UIColor)
        case faded(Recipe, Double)

        var uiColor: UIColor {
            switch self {
            case .uiKit(let color): return color
            case .components(.sRGB, let parts):
                return UIColor(red: parts[0], green: parts[1], blue: parts[2], alpha: parts[3])
            case .asset(let name, let bundle):
                return UIColor(named: name, in: bundle, compatibleWith: nil)
                    ?? UIColor(red: 0, green: 0, blue: 0, alpha: 0)
            case .faded(let recipe, let opacity):
                return UIColor { traits in
                    let color = recipe.uiColor.resolvedColor(with: traits)
                    return color.withAlphaComponent(color.components[3] * opacity)
                }
            case .standard(_, let color?): return color
            case .standard, .components:
                return UIColor { _ in
                    RunnelGap.trap("the components of the accent colour, or of one that is not in sRGB")
                }
            }
        }
    }

    fileprivate let recipe: Recipe

    private init(recipe: Recipe) { self.recipe = recipe }

    /// Makes a colour from components between 0 and 1.
    public init(_ colorSpace: RGBColorSpace = .sRGB, red: Double, green: Double, blue: Double, opacity: Double = 1) {
        recipe = .components(colorSpace, [red, green, blue, opacity])
    }

    /// Makes a grey.
    public init(_ colorSpace: RGBColorSpace = .sRGB, white: Double, opacity: Double = 1) {
        self.init(colorSpace, red: white, green: white, blue: white, opacity: opacity)
    }

    /// Names a colour in an asset catalog, which is not looked up until it is drawn.
    public init(_ name: String, bundle: Bundle? = nil) { recipe = .asset(name, bundle) }

    /// The colour that a generated symbol names.
    public init(_ resource: ColorResource) { self.init(resource.name, bundle: resource.bundle) }

    /// Wraps a colour of UIKit's.
    public init(uiColor: UIColor) { recipe = .uiKit(uiColor) }

    /// Wraps a colour of UIKit's.
    @_disfavoredOverload
    public init(_ color: UIColor) { recipe = .uiKit(color) }

    /// The colour with its opacity multiplied by `opacity`.
    public func opacity(_ opacity: Double) -> Color { Color(recipe: .faded(recipe, opacity)) }

    /// A standard colour's name. Any other colour's description differs from SwiftUI's, and qualifies the test.
    public var description: String {
        if case .standard(let name, _) = recipe { return name }
        RunnelGap.qualify("a description of a Color, which is not SwiftUI's")
        return String(describing: recipe)
    }
}

extension UIColor {
    /// The colour of UIKit's that has the same components, in each appearance.
    public convenience init(_ color: Color) {
        self.init(copying: color.recipe.uiColor)
    }
}

extension Color {
    /// The system's red.
    public static let red: Color = Color(recipe: .standard("red", .systemRed))
    /// The system's orange.
    public static let orange: Color = Color(recipe: .standard("orange", .systemOrange))
    /// The system's yellow.
    public static let yellow: Color = Color(recipe: .standard("yellow", .systemYellow))
    /// The system's green.
    public static let green: Color = Color(recipe: .standard("green", .systemGreen))
    /// The system's mint.
    public static let mint: Color = Color(recipe: .standard("mint", .systemMint))
    /// The system's teal.
    public static let teal: Color = Color(recipe: .standard("teal", .systemTeal))
    /// The system's cyan.
    public static let cyan: Color = Color(recipe: .standard("cyan", .systemCyan))
    /// The system's blue.
    public static let blue: Color = Color(recipe: .standard("blue", .systemBlue))
    /// The system's indigo.
    public static let indigo: Color = Color(recipe: .standard("indigo", .systemIndigo))
    /// The system's purple.
    public static let purple: Color = Color(recipe: .standard("purple", .systemPurple))
    /// The system's pink.
    public static let pink: Color = Color(recipe: .standard("pink", .systemPink))
    /// The system's brown.
    public static let brown: Color = Color(recipe: .standard("brown", .systemBrown))
    /// The system's white.
    public static let white: Color = Color(recipe: .standard("white", .white))
    /// The system's grey.
    public static let gray: Color = Color(recipe: .standard("gray", .systemGray))
    /// The system's black.
    public static let black: Color = Color(recipe: .standard("black", .black))
    /// No colour.
    public static let clear: Color = Color(recipe: .standard("clear", .clear))
    /// The colour of text.
    public static let primary: Color = Color(recipe: .standard("primary", .label))
    /// The colour of lesser text.
    public static let secondary: Color = Color(recipe: .standard("secondary", .secondaryLabel))
    /// The app's accent.
    public static let accentColor: Color = Color(recipe: .standard("accentColor", nil))
}
