/// A colour as a value, which can be stored and compared.
public struct Color: Hashable, Sendable, CustomStringConvertible {
    /// The space that components are given in.
    public enum RGBColorSpace: Hashable, Sendable {
        case sRGB, sRGBLinear, displayP3
    }

    private indirect enum Recipe: Hashable, Sendable {
        case standard(String)
        case asset(String, Bundle?)
        case components(RGBColorSpace, [Double])
        case uiKit(UIColor)
        case faded(Recipe, Double)
    }

    private let recipe: Recipe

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

    /// Wraps a colour of UIKit's.
    public init(uiColor: UIColor) { recipe = .uiKit(uiColor) }

    /// Wraps a colour of UIKit's.
    @_disfavoredOverload
    public init(_ color: UIColor) { recipe = .uiKit(color) }

    /// The colour with its opacity multiplied by `opacity`.
    public func opacity(_ opacity: Double) -> Color { Color(recipe: .faded(recipe, opacity)) }

    /// A standard colour's name, or how any other was made.
    public var description: String {
        if case .standard(let name) = recipe { name } else { String(describing: recipe) }
    }
}

extension Color {
    /// The system's red.
    public static let red: Color = Color(recipe: .standard("red"))
    /// The system's orange.
    public static let orange: Color = Color(recipe: .standard("orange"))
    /// The system's yellow.
    public static let yellow: Color = Color(recipe: .standard("yellow"))
    /// The system's green.
    public static let green: Color = Color(recipe: .standard("green"))
    /// The system's mint.
    public static let mint: Color = Color(recipe: .standard("mint"))
    /// The system's teal.
    public static let teal: Color = Color(recipe: .standard("teal"))
    /// The system's cyan.
    public static let cyan: Color = Color(recipe: .standard("cyan"))
    /// The system's blue.
    public static let blue: Color = Color(recipe: .standard("blue"))
    /// The system's indigo.
    public static let indigo: Color = Color(recipe: .standard("indigo"))
    /// The system's purple.
    public static let purple: Color = Color(recipe: .standard("purple"))
    /// The system's pink.
    public static let pink: Color = Color(recipe: .standard("pink"))
    /// The system's brown.
    public static let brown: Color = Color(recipe: .standard("brown"))
    /// The system's white.
    public static let white: Color = Color(recipe: .standard("white"))
    /// The system's grey.
    public static let gray: Color = Color(recipe: .standard("gray"))
    /// The system's black.
    public static let black: Color = Color(recipe: .standard("black"))
    /// No colour.
    public static let clear: Color = Color(recipe: .standard("clear"))
    /// The colour of text.
    public static let primary: Color = Color(recipe: .standard("primary"))
    /// The colour of lesser text.
    public static let secondary: Color = Color(recipe: .standard("secondary"))
    /// The app's accent.
    public static let accentColor: Color = Color(recipe: .standard("accentColor"))
}
