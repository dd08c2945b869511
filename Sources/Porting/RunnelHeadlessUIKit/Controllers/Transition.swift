import RunnelPortRuntime

/// One change of screen. It starts on the next turn of the main queue and ends after its duration. An interactive one
/// waits for `release(cancelling:)` in between.
@MainActor
package final class Transition: NSObject, UIViewControllerTransitionCoordinator {
    private enum Phase {
        case waiting, held, animating, ended
    }

    // Apple documents no durations. These are about what a user sees.
    static let pageDuration: TimeInterval = 0.35
    static let modalDuration: TimeInterval = 0.5

    package let isAnimated: Bool
    package let initiallyInteractive: Bool
    package let transitionDuration: TimeInterval
    package private(set) var isCancelled: Bool = false

    private var phase: Phase = .waiting
    private var begin: ((Transition) -> Void)?
    private var end: ((Transition) -> Void)?
    private var animations: [(any UIViewControllerTransitionCoordinatorContext) -> Void] = []
    private var releaseHandlers: [(any UIViewControllerTransitionCoordinatorContext) -> Void] = []
    private var completions: [(any UIViewControllerTransitionCoordinatorContext) -> Void] = []

    init(
        duration: TimeInterval, animated: Bool, isInteractive: Bool = false, begin: @escaping (Transition) -> Void,
        end: @escaping (Transition) -> Void
    ) {
        (isAnimated, initiallyInteractive, self.begin, self.end) = (animated, isInteractive, begin, end)
        transitionDuration = animated && UIView.areAnimationsEnabled ? duration : 0
    }

    package var isInteractive: Bool { initiallyInteractive && (phase == .waiting || phase == .held) }
    var hasStarted: Bool { phase != .waiting }

    func start() {
        guard phase == .waiting else { return }
        phase = initiallyInteractive ? .held : .animating
        begin.take()?(self)
        while !animations.isEmpty { LayoutPass.run { animations.removeFirst()(self) } }
        if !initiallyInteractive { endLater() }
    }

    /// Ends the user's drag, after which the transition completes or is cancelled.
    package func release(cancelling: Bool) {
        guard phase == .held else { return }
        (phase, isCancelled) = (.animating, cancelling)
        while !releaseHandlers.isEmpty { releaseHandlers.removeFirst()(self) }
        endLater()
    }

    /// Jumps to the end, as UIKit does when another transition interrupts. One that is held is cancelled.
    package func finish() {
        start()
        release(cancelling: true)
        guard phase != .ended else { return }
        phase = .ended
        end.take()?(self)
        while !completions.isEmpty { completions.removeFirst()(self) }
    }

    /// Delays a change of screen until this transition ends, and qualifies the test. UIKit does not document what
    /// happens to such a change.
    func enqueue(_ change: @escaping () -> Void) {
        RunnelGap.qualify("the assumption that a change of screen waits for the transition under way")
        completions.append { _ in change() }
    }

    package func animate(
        alongsideTransition animation: ((any UIViewControllerTransitionCoordinatorContext) -> Void)?,
        completion: ((any UIViewControllerTransitionCoordinatorContext) -> Void)?
    ) -> Bool {
        if let animation { animations.append(animation) }
        if let completion { completions.append(completion) }
        return true
    }

    package func notifyWhenInteractionChanges(
        _ handler: @escaping (any UIViewControllerTransitionCoordinatorContext) -> Void
    ) {
        releaseHandlers.append(handler)
    }

    private func endLater() { runLater(after: transitionDuration) { [weak self] in self?.finish() } }
}

/// The state of a transition.
@MainActor @preconcurrency
public protocol UIViewControllerTransitionCoordinatorContext: NSObjectProtocol {
    var isAnimated: Bool { get }
    var initiallyInteractive: Bool { get }
    var isInteractive: Bool { get }
    var isCancelled: Bool { get }
    var transitionDuration: TimeInterval { get }
}

/// Tells of the transition that is under way.
@MainActor @preconcurrency
public protocol UIViewControllerTransitionCoordinator: UIViewControllerTransitionCoordinatorContext {
    @discardableResult
    func animate(
        alongsideTransition animation: ((any UIViewControllerTransitionCoordinatorContext) -> Void)?,
        completion: ((any UIViewControllerTransitionCoordinatorContext) -> Void)?
    ) -> Bool
    func notifyWhenInteractionChanges(_ handler: @escaping (any UIViewControllerTransitionCoordinatorContext) -> Void)
}

extension UIViewControllerTransitionCoordinator {
    /// Runs `animation` as the transition starts.
    @discardableResult
    public func animate(alongsideTransition animation: ((any UIViewControllerTransitionCoordinatorContext) -> Void)?)
        -> Bool
    {
        animate(alongsideTransition: animation, completion: nil)
    }
}
