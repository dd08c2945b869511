import RunnelPortRuntime

/// The root of a tree of views. It is hidden at first, and its root controller appears when it is shown.
open class UIWindow: UIView {
    fileprivate static weak var key: UIWindow?

    /// Makes a window of the screen's size.
    public init(windowScene: UIWindowScene) {
        self.windowScene = windowScene
        super.init(frame: UIScreen.main.bounds)
        isHidden = true
    }

    /// Makes a window, of the screen's size if `frame` is empty.
    public override init(frame: CGRect) {
        super.init(frame: frame == .zero ? UIScreen.main.bounds : frame)
        isHidden = true
    }

    /// Makes a window from a nib.
    public required init?(coder: NSCoder) {
        super.init(coder: coder)
        isHidden = true
    }

    open weak var windowScene: UIWindowScene?
    open var isKeyWindow: Bool { checked(Self.key === self) }
    open override var window: UIWindow? { self }
    open override var isHidden: Bool { didSet { showRoot() } }

    @_MainThread open var rootViewController: UIViewController? {
        didSet {
            guard rootViewController !== oldValue else { return }
            oldValue?.presentation?.abandon()
            oldValue?.viewIfLoaded?.removeFromSuperview()
            showRoot()
        }
    }

    open func makeKey() { Self.key = self }

    open func makeKeyAndVisible() {
        makeKey()
        isHidden = false
    }

    package weak var firstResponder: UIResponder? {
        didSet {
            oldValue?.focusDidChange(to: false)
            firstResponder?.focusDidChange(to: true)
        }
    }

    private var isLayoutScheduled: Bool = false

    func scheduleLayout() {
        guard !isLayoutScheduled else { return }
        isLayoutScheduled = true
        runLater { [weak self] in
            self?.isLayoutScheduled = false
            self?.layoutIfNeeded()
        }
    }

    /// What is presented over the root, from the back to the front.
    package var presentations: [Presentation] {
        func first(in controller: UIViewController) -> Presentation? {
            controller.presentation ?? controller.shownChildren.lazy.compactMap(first).first
        }
        guard let lowest = rootViewController.flatMap(first) else { return [] }
        return Array(sequence(first: lowest) { first(in: $0.presented) })
    }

    /// The navigation controllers in the frontmost presentation, or in the root if nothing is presented. The innermost
    /// is last.
    package var frontStacks: [UINavigationController] {
        func stacks(in controller: UIViewController) -> [UINavigationController] {
            [controller as? UINavigationController].compactMap { $0 } + controller.shownChildren.flatMap(stacks)
        }
        return (presentations.last?.presented ?? rootViewController).map(stacks) ?? []
    }

    private func showRoot() {
        checkThread("rootViewController")
        guard !isHidden, let root = rootViewController, root.view.superview == nil, root.presentation == nil else {
            return
        }
        fill(with: root.view, at: 0)
    }
}

/// The screen of a phone, upright.
@MainActor @preconcurrency
public final class UIScreen: NSObject {
    /// The one screen.
    public static let main: UIScreen = UIScreen()

    /// Its size in points.
    public let bounds: CGRect = CGRect(x: 0, y: 0, width: 393, height: 852)
    /// Pixels to the point.
    public let scale: CGFloat = 3
}

extension UIApplication {
    /// The window that was last made key. No app is launched, so there is none until a test makes one.
    public var keyWindow: UIWindow? {
        if UIWindow.key == nil { RunnelGap.qualify("the app was not launched, so it has no key window") }
        return UIWindow.key
    }
}
