import RunnelHeadlessFoundation

/// A view whose content the user drags.
open class UIScrollView: UIView {
    /// Whether a drag ends editing.
    public enum KeyboardDismissMode: Int, Sendable {
        case none, onDrag, interactive, onDragWithAccessory, interactiveWithAccessory
    }

    /// Whether the safe area adds to the insets.
    public enum ContentInsetAdjustmentBehavior: Int, Sendable {
        case automatic, scrollableAxes, never, always
    }

    /// The storage of `delegate`, which tables, collections and text views share with their own `delegate`.
    weak var scrollDelegate: (any UIScrollViewDelegate)?
    var offsetObservers: [OffsetObserver] = []
    private var storedContentSize: CGSize = .zero

    open var contentOffset: CGPoint {
        get { checked(boundsOrigin) }
        set {
            guard newValue != boundsOrigin else { return }
            setNeedsLayout()
            let old = exchange(&boundsOrigin, with: newValue)
            for observer in offsetObservers { observer.offsetDidChange(from: old) }
            scrollDelegate?.scrollViewDidScroll(self)
        }
    }

    /// The size that the app set. It is unknown if a subview uses Auto Layout, since constraints would then decide it.
    open var contentSize: CGSize {
        get {
            let isKnown = subviews.allSatisfy(\.translatesAutoresizingMaskIntoConstraints)
            return isKnown ? storedContentSize : LayoutPass.guess(storedContentSize, "the size of what scrolls")
        }
        set { storedContentSize = checked(newValue) }
    }

    @_MainThread open var refreshControl: UIRefreshControl? {
        didSet {
            oldValue?.removeFromSuperview()
            if let refreshControl { insertSubview(refreshControl, at: 0) }
        }
    }

    @_MainThread open var contentInset: UIEdgeInsets = .zero
    @_MainThread open var contentInsetAdjustmentBehavior: ContentInsetAdjustmentBehavior = .automatic
    @_MainThread open var scrollIndicatorInsets: UIEdgeInsets = .zero
    @_MainThread open var verticalScrollIndicatorInsets: UIEdgeInsets = .zero
    @_MainThread open var isScrollEnabled: Bool = true
    @_MainThread open var isPagingEnabled: Bool = false
    @_MainThread open var bounces: Bool = true
    @_MainThread open var alwaysBounceVertical: Bool = false
    @_MainThread open var alwaysBounceHorizontal: Bool = false
    @_MainThread open var showsVerticalScrollIndicator: Bool = true
    @_MainThread open var showsHorizontalScrollIndicator: Bool = true
    @_MainThread open var keyboardDismissMode: KeyboardDismissMode = .none
    @_MainThread open private(set) var isDragging: Bool = false
    open var isTracking: Bool { checked(isDragging) }
    open var isDecelerating: Bool { false }
    open private(set) lazy var contentLayoutGuide: UILayoutGuide = UILayoutGuide(of: self)
    open private(set) lazy var frameLayoutGuide: UILayoutGuide = UILayoutGuide(of: self)

    open func setContentOffset(_ contentOffset: CGPoint, animated: Bool) {
        guard contentOffset != self.contentOffset else { return }
        self.contentOffset = contentOffset
        guard animated else { return }
        runLater(after: 0.3) { [weak self] in self.map { $0.scrollDelegate?.scrollViewDidEndScrollingAnimation($0) } }
    }

    open func flashScrollIndicators() { checkThread() }

    // MARK: For the user

    var assumedContentHeight: CGFloat { storedContentSize.height }

    /// Drags by some screenfuls, as far as the content goes. Returns whether it moved.
    package func drag(byScreens screens: CGFloat) -> Bool {
        let end = max(assumedContentHeight - assumedSize.height, 0)
        let target = min(max(contentOffset.y + screens * assumedSize.height, 0), end)
        guard target != contentOffset.y else { return false }
        drag { contentOffset.y = target }
        return true
    }

    /// Drags to the top and beyond it.
    package func pull() {
        drag {
            contentOffset.y = 0
            refreshControl?.userDidPull()
        }
    }

    private func drag(_ move: () -> Void) {
        isDragging = true
        if keyboardDismissMode != .none { window?.endEditing(false) }
        scrollDelegate?.scrollViewWillBeginDragging(self)
        move()
        layoutIfNeeded()
        isDragging = false
        scrollDelegate?.scrollViewDidEndDragging(self, willDecelerate: false)
    }
}

/// Gives `UIScrollView` a `delegate` that a subclass can redeclare with another type. Swift allows that only if the
/// property comes from a protocol extension. Apple has no such protocol.
@MainActor @preconcurrency
public protocol _Scrolling: AnyObject {}

extension UIScrollView: _Scrolling {}

extension _Scrolling where Self: UIScrollView {
    /// Hears of scrolling.
    public var delegate: (any UIScrollViewDelegate)? {
        get { scrollDelegate }
        set { scrollDelegate = newValue }
    }
}

/// Is told of scrolling. A drag in a test stops at once, so nothing decelerates.
@MainActor @preconcurrency
public protocol UIScrollViewDelegate: NSObjectProtocol {
    func scrollViewDidScroll(_ scrollView: UIScrollView)
    func scrollViewWillBeginDragging(_ scrollView: UIScrollView)
    func scrollViewDidEndDragging(_ scrollView: UIScrollView, willDecelerate decelerate: Bool)
    func scrollViewDidEndDecelerating(_ scrollView: UIScrollView)
    func scrollViewDidEndScrollingAnimation(_ scrollView: UIScrollView)
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UIScrollViewDelegate {
    public func scrollViewDidScroll(_ view: UIScrollView) { optionalMethod(view) }
    public func scrollViewWillBeginDragging(_ view: UIScrollView) { optionalMethod(view) }
    public func scrollViewDidEndDragging(_ view: UIScrollView, willDecelerate: Bool) {
        optionalMethod(view, willDecelerate)
    }
    public func scrollViewDidEndDecelerating(_ view: UIScrollView) { optionalMethod(view) }
    public func scrollViewDidEndScrollingAnimation(_ view: UIScrollView) { optionalMethod(view) }
}
