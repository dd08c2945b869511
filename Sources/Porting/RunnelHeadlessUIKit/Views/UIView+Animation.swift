// The changes are made at once, as UIKit makes them to a view's properties. Only the completion waits.
extension UIView {
    // swift-format-ignore: AllPublicDeclarationsHaveDocumentation
    /// How an animation looks and repeats.
    public struct AnimationOptions: OptionSet, Sendable {
        public static let layoutSubviews: Self = Self(rawValue: 1 << 0)
        public static let allowUserInteraction: Self = Self(rawValue: 1 << 1)
        public static let beginFromCurrentState: Self = Self(rawValue: 1 << 2)
        public static let `repeat`: Self = Self(rawValue: 1 << 3)
        public static let autoreverse: Self = Self(rawValue: 1 << 4)
        public static let curveEaseInOut: Self = []
        public static let curveEaseIn: Self = Self(rawValue: 1 << 16)
        public static let curveEaseOut: Self = Self(rawValue: 2 << 16)
        public static let curveLinear: Self = Self(rawValue: 3 << 16)
        public static let transitionFlipFromLeft: Self = Self(rawValue: 1 << 20)
        public static let transitionFlipFromRight: Self = Self(rawValue: 2 << 20)
        public static let transitionCrossDissolve: Self = Self(rawValue: 5 << 20)

        public let rawValue: UInt
        public init(rawValue: UInt) { self.rawValue = rawValue }
    }

    /// While it is false, animations and transitions end on the next turn of the main queue.
    public private(set) static var areAnimationsEnabled: Bool = true

    /// Turns animations on or off.
    public static func setAnimationsEnabled(_ enabled: Bool) { areAnimationsEnabled = enabled }

    /// Runs a block with animations off.
    public static func performWithoutAnimation(_ actionsWithoutAnimation: () -> Void) {
        let wereEnabled = areAnimationsEnabled
        areAnimationsEnabled = false
        actionsWithoutAnimation()
        areAnimationsEnabled = wereEnabled
    }

    /// Makes the changes.
    public static func animate(withDuration duration: TimeInterval, animations: @escaping () -> Void) {
        animate(withDuration: duration, delay: 0, animations: animations)
    }

    /// Makes the changes, and calls `completion` after the duration.
    public static func animate(
        withDuration duration: TimeInterval, animations: @escaping () -> Void, completion: ((Bool) -> Void)? = nil
    ) {
        animate(withDuration: duration, delay: 0, animations: animations, completion: completion)
    }

    /// Makes the changes, and calls `completion` after the delay and the duration, unless the animation repeats.
    public static func animate(
        withDuration duration: TimeInterval, delay: TimeInterval, options: AnimationOptions = [],
        animations: @escaping () -> Void, completion: ((Bool) -> Void)? = nil
    ) {
        UIApplication.shared.checkThread("animate")
        let (outer, animation) = (ViewAnimation.current, ViewAnimation(completion: completion))
        ViewAnimation.current = animation
        LayoutPass.run(animations)
        ViewAnimation.current = outer
        guard completion != nil, !(areAnimationsEnabled && options.contains(.repeat)) else { return }
        let length = delay + duration * (options.contains(.autoreverse) ? 2 : 1)
        runLater(after: areAnimationsEnabled ? length : 0) { animation.finish() }
    }

    /// Makes the changes, and calls `completion` after the delay and the duration.
    public static func animate(
        withDuration duration: TimeInterval, delay: TimeInterval, usingSpringWithDamping dampingRatio: CGFloat,
        initialSpringVelocity velocity: CGFloat, options: AnimationOptions = [], animations: @escaping () -> Void,
        completion: ((Bool) -> Void)? = nil
    ) {
        animate(withDuration: duration, delay: delay, options: options, animations: animations, completion: completion)
    }

    /// Makes the changes, and calls `completion` after the duration.
    public static func transition(
        with view: UIView, duration: TimeInterval, options: AnimationOptions = [], animations: (() -> Void)?,
        completion: ((Bool) -> Void)? = nil
    ) {
        animate(
            withDuration: duration, delay: 0, options: options, animations: animations ?? {}, completion: completion)
    }
}

/// One call of `animate`, whose completion is called once.
@MainActor
final class ViewAnimation {
    /// The animation whose block is running.
    fileprivate(set) static var current: ViewAnimation?

    private var completion: ((Bool) -> Void)?

    fileprivate init(completion: ((Bool) -> Void)?) { self.completion = completion }

    func interrupt() {
        guard let completion = completion.take() else { return }
        runLater { LayoutPass.run { completion(false) } }
    }

    fileprivate func finish() { LayoutPass.run { completion.take()?(true) } }
}
