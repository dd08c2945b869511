#if !canImport(Darwin)
import RunnelHeadlessUIKit

/// A window of the headless UIKit, on which a test acts as a user does.
///
///     let screen = HeadlessScreen(LoginController(model: model))
///     try screen.type("ada", into: "User name")
///     try screen.tap("Log In")
///     #expect(screen.shows("Welcome"))
///
/// A name is a view's text, placeholder, accessibility label or accessibility identifier. An action that a user could not
/// take throws a ``ScreenError``.
@MainActor
public struct HeadlessScreen {
    /// The window.
    public let window: UIWindow

    /// Shows `root` in a new key window. It has appeared by the time that this returns.
    public init(_ root: UIViewController) {
        let window = UIWindow()
        window.rootViewController = root
        self.init(window: window)
    }

    /// Shows the initial controller of the storyboard that the app's Info.plist names. The app's delegates are not called.
    public init(mainStoryboardOf bundle: Bundle) throws {
        guard let root = UIStoryboard.main(of: bundle)?.instantiateInitialViewController() else {
            throw ScreenError(reason: "The Info.plist names no storyboard that has an initial controller.", screen: "")
        }
        self.init(root)
    }

    /// Shows a window that the app has made, such as a scene delegate's.
    public init(window: UIWindow) {
        self.window = window
        window.makeKeyAndVisible()
        window.layoutIfNeeded()
        window.rootViewController?.endAppearanceTransition()
    }

    // MARK: Looking

    /// Whether the user can see something with this name, or a text with these whole words and numbers in it.
    ///
    /// What is behind a sheet, an alert or an opaque overlay does not count.
    public func shows(_ name: String) -> Bool {
        !places().filter { $0.reasonUnseen == nil }.showing(name).isEmpty
    }

    /// Returns the visible view that has this name, or the nearest view of this type around it, so that a test can read
    /// its properties.
    public func view<View: UIView>(_ name: String, as type: View.Type = UIView.self) throws -> View {
        try choose(name, for: "find", obstacle: { $0.reasonUnseen }, target: { $0.nearest(View.self) })
    }

    /// Waits until every transition has ended and the main queue has had eight more turns. It does not wait for a swipe
    /// that the test is still holding.
    public func settle() async {
        var quietTurns = 0
        while quietTurns < 8 {
            let running = transitions
            await withCheckedContinuation { done in
                if let transition = running.first, !running.contains(where: \.isInteractive) {
                    quietTurns = 0
                    _ = transition.animate(alongsideTransition: nil) { _ in done.resume() }
                } else {
                    quietTurns += 1
                    DispatchQueue.main.async { done.resume() }
                }
            }
        }
    }

    // MARK: Finding

    var transitions: [Transition] {
        window.presentations.compactMap(\.transition) + window.frontStacks.compactMap(\.transition)
    }

    /// Every element in the window. As UIKit would before a frame, it first finishes layout and any transition that is
    /// not animated.
    func places() -> [Place] {
        while let transition = transitions.first(where: { !$0.isAnimated }) { transition.finish() }
        window.layoutIfNeeded()
        return Place.all(in: window)
    }

    func refusal(_ action: String, _ reason: String) -> ScreenError {
        ScreenError(reason: "Cannot \(action): \(reason).", screen: description)
    }

    /// The target of an action on the one element that has this name and no obstacle. It throws if there is none, or
    /// more than one.
    ///
    /// - Parameter neighbour: Narrows several down to those that are closest to it in the tree.
    func choose<Target>(
        _ name: String, near neighbour: String? = nil, for verb: String, obstacle: (Place) -> String?,
        target: (Place) -> (depth: Int, value: Target)?
    ) throws -> Target {
        let (all, action) = (places(), "\(verb) \(name.debugDescription)")
        var named = all.named(name)
        guard !named.isEmpty else { throw refusal(action, "nothing has that name") }
        if let neighbour {
            let others = all.filter { $0.reasonUnseen == nil }.showing(neighbour)
            guard !others.isEmpty else { throw refusal(action, "nothing is named \(neighbour.debugDescription)") }
            func closeness(_ place: Place) -> Int { others.map(place.sharedDepth).max() ?? 0 }
            let best = named.map(closeness).max()
            named = named.filter { closeness($0) == best }
        }
        let fitting = named.compactMap { place in target(place).map { (place: place, target: $0) } }
        let free = fitting.filter { obstacle($0.place) == nil }
        guard let first = free.first else {
            let reason = fitting.isEmpty ? named.last?.reasonUnseen : fitting.last.flatMap { obstacle($0.place) }
            throw refusal(action, reason ?? "it does not respond to that")
        }
        let count = Set(free.map { $0.place.indices.prefix($0.target.depth + 1) }).count
        guard count == 1 else { throw refusal(action, "\(count) things have that name") }
        return first.target.value
    }
}

extension HeadlessScreen: @MainActor CustomStringConvertible {
    /// What the user sees, with a line for each thing, and indented as they nest. A password is shown as dots.
    public var description: String {
        places().filter { $0.reasonUnseen == nil }.compactMap(\.line).joined(separator: "\n")
    }
}

/// Why a user could not have done what a test asked.
public struct ScreenError: LocalizedError, CustomStringConvertible {
    /// A sentence such as `Cannot tap "Log In": it is disabled.`
    public let reason: String
    /// The screen as text, at that moment.
    public let screen: String

    /// The reason, and then the screen.
    public var description: String { "\(reason) The screen is:\n\(screen)" }
    /// The same as ``description``.
    public var errorDescription: String? { description }
}
#endif
