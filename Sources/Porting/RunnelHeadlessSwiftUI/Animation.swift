/// How a change would be animated. With no views, it is only a value to store and compare.
public struct Animation: Hashable, Sendable {
    private let recipe: String

    /// The system's animation.
    public static let `default`: Animation = Animation(recipe: "default")
    /// A constant speed.
    public static var linear: Animation { linear(duration: 0.35) }
    /// A slow start.
    public static var easeIn: Animation { easeIn(duration: 0.35) }
    /// A slow end.
    public static var easeOut: Animation { easeOut(duration: 0.35) }
    /// A slow start and end.
    public static var easeInOut: Animation { easeInOut(duration: 0.35) }
    /// A spring.
    public static var spring: Animation { spring() }
    /// A spring with no bounce.
    public static var smooth: Animation { smooth() }
    /// A spring with a little bounce.
    public static var snappy: Animation { snappy() }
    /// A spring with more bounce.
    public static var bouncy: Animation { bouncy() }

    /// A constant speed.
    public static func linear(duration: TimeInterval) -> Animation { Animation(recipe: "linear \(duration)") }
    /// A slow start.
    public static func easeIn(duration: TimeInterval) -> Animation { Animation(recipe: "easeIn \(duration)") }
    /// A slow end.
    public static func easeOut(duration: TimeInterval) -> Animation { Animation(recipe: "easeOut \(duration)") }
    /// A slow start and end.
    public static func easeInOut(duration: TimeInterval) -> Animation { Animation(recipe: "easeInOut \(duration)") }

    /// A spring, by its stiffness and drag.
    @_disfavoredOverload
    public static func spring(response: Double = 0.5, dampingFraction: Double = 0.825, blendDuration: TimeInterval = 0)
        -> Animation
    {
        Animation(recipe: "spring \(response) \(dampingFraction) \(blendDuration)")
    }

    /// A spring, by its pace and bounce.
    public static func spring(duration: TimeInterval = 0.5, bounce: Double = 0, blendDuration: Double = 0) -> Animation
    {
        spring(response: duration, dampingFraction: 1 - bounce, blendDuration: blendDuration)
    }

    /// A spring for following a finger.
    public static func interactiveSpring(
        response: Double = 0.15, dampingFraction: Double = 0.86, blendDuration: TimeInterval = 0.25
    ) -> Animation {
        spring(response: response, dampingFraction: dampingFraction, blendDuration: blendDuration)
    }

    /// A spring with no bounce.
    public static func smooth(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
        spring(duration: duration, bounce: extraBounce)
    }

    /// A spring with a little bounce.
    public static func snappy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
        spring(duration: duration, bounce: 0.15 + extraBounce)
    }

    /// A spring with more bounce.
    public static func bouncy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
        spring(duration: duration, bounce: 0.3 + extraBounce)
    }

    /// The same, started later.
    public func delay(_ delay: TimeInterval) -> Animation { Animation(recipe: "\(recipe), delay \(delay)") }
    /// The same, at another speed.
    public func speed(_ speed: Double) -> Animation { Animation(recipe: "\(recipe), speed \(speed)") }

    /// The same, several times.
    public func repeatCount(_ repeatCount: Int, autoreverses: Bool = true) -> Animation {
        Animation(recipe: "\(recipe), repeat \(repeatCount) \(autoreverses)")
    }

    /// The same, for ever.
    public func repeatForever(autoreverses: Bool = true) -> Animation { repeatCount(.max, autoreverses: autoreverses) }
}

/// Runs `body` at once, as SwiftUI does. There is nothing on a screen to animate.
public func withAnimation<Result>(_ animation: Animation? = .default, _ body: () throws -> Result) rethrows -> Result {
    try body()
}

/// How a change is to be animated.
public struct Transaction {
    /// The animation, if there is one.
    public var animation: Animation?
    /// Whether the animations that views set for themselves are turned off.
    public var disablesAnimations: Bool = false

    /// Makes a transaction with no animation.
    public init() {}

    /// Makes a transaction with this animation.
    public init(animation: Animation?) { self.animation = animation }
}

/// Runs `body` at once, as SwiftUI does.
public func withTransaction<Result>(_ transaction: Transaction, _ body: () throws -> Result) rethrows -> Result {
    try body()
}
