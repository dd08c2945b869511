/// What a navigation bar shows for one page.
@MainActor @preconcurrency
open class UINavigationItem: NSObject {
    /// Whether the title is large.
    public enum LargeTitleDisplayMode: Int, Sendable {
        case automatic, always, never, inline
    }

    /// Makes a blank item.
    public override init() {}

    /// Makes an item with a title.
    public init(title: String) { self.title = title }

    /// Makes an item from a storyboard or a nib.
    public required init?(coder: NSCoder) {
        super.init()
        coder.decodeInterface(into: self)
    }

    /// The bar that last showed it.
    weak var bar: UINavigationBar?

    @_MainThread open var title: String?
    @_MainThread open var prompt: String?
    @_MainThread open var titleView: UIView? { didSet { viewsDidChange() } }
    @_MainThread open var searchController: UISearchController? { didSet { viewsDidChange() } }
    @_MainThread open var leftBarButtonItems: [UIBarButtonItem]? { didSet { viewsDidChange() } }
    @_MainThread open var rightBarButtonItems: [UIBarButtonItem]? { didSet { viewsDidChange() } }
    @_MainThread open var backBarButtonItem: UIBarButtonItem?
    @_MainThread open var backButtonTitle: String?
    /// If this is set, the back button performs it instead of popping.
    @_MainThread open var backAction: UIAction?
    @_MainThread open var hidesBackButton: Bool = false
    @_MainThread open var leftItemsSupplementBackButton: Bool = false
    @_MainThread open var hidesSearchBarWhenScrolling: Bool = true
    @_MainThread open var largeTitleDisplayMode: LargeTitleDisplayMode = .automatic

    open var leftBarButtonItem: UIBarButtonItem? {
        get { checked(leftBarButtonItems?.first) }
        set { leftBarButtonItems = newValue.map { [$0] + (leftBarButtonItems ?? []).dropFirst() } }
    }

    open var rightBarButtonItem: UIBarButtonItem? {
        get { checked(rightBarButtonItems?.first) }
        set { rightBarButtonItems = newValue.map { [$0] + (rightBarButtonItems ?? []).dropFirst() } }
    }

    open func setHidesBackButton(_ hidesBackButton: Bool, animated: Bool) { self.hidesBackButton = hidesBackButton }
    open func setLeftBarButton(_ item: UIBarButtonItem?, animated: Bool) { leftBarButtonItem = item }
    open func setRightBarButton(_ item: UIBarButtonItem?, animated: Bool) { rightBarButtonItem = item }

    var showsBackButton: Bool { !hidesBackButton && (leftBarButtonItem == nil || leftItemsSupplementBackButton) }
    var buttons: [UIBarButtonItem] { (leftBarButtonItems ?? []) + (rightBarButtonItems ?? []).reversed() }
    var views: [UIView] {
        [titleView, searchController?.searchBar].compactMap { $0 } + buttons.compactMap(\.customView)
    }

    private func viewsDidChange() {
        checkThread("items")
        bar?.setNeedsLayout()
    }
}
