import RunnelHeadlessFoundation
import RunnelPortRuntime

/// Owns a view, and is told when the view appears and disappears.
///
/// As in `UIView`, the methods that an app may override are declared here, and their logic is in the extensions.
open class UIViewController: UIResponder {
    /// Makes a controller whose view is not loaded.
    public init(nibName nibNameOrNil: String?, bundle nibBundleOrNil: Bundle?) {
        (nibName, nibBundle) = (nibNameOrNil, nibBundleOrNil)
        super.init()
        checkThread()
    }

    /// Makes a controller from a storyboard or a nib.
    public required init?(coder: NSCoder) {
        super.init()
        checkThread()
        coder.decodeInterface(into: self)
    }

    /// Makes a controller whose view is not loaded.
    public override convenience init() { self.init(nibName: nil, bundle: nil) }

    open override var next: UIResponder? { viewIfLoaded?.superview }

    /// Adds to the description of the controller's view that `HeadlessScreen` reads.
    func describe(_ element: inout ScreenElement) {}

    // MARK: The view

    @_MainThread open private(set) var viewIfLoaded: UIView?
    open var isViewLoaded: Bool { checked(viewIfLoaded != nil) }

    open var view: UIView! {
        get {
            loadViewIfNeeded()
            return viewIfLoaded
        }
        set {
            checkThread()
            viewIfLoaded?.controller = nil
            viewIfLoaded = newValue
            newValue?.controller = self
        }
    }

    open func loadViewIfNeeded() {
        checkThread("view")
        guard viewIfLoaded == nil else { return }
        loadView()
        viewDidLoad()
    }

    open func viewDidLoad() {}
    open func viewWillLayoutSubviews() {}
    open func viewDidLayoutSubviews() {}
    open func updateViewConstraints() { viewIfLoaded?.updateConstraints() }
    open func viewSafeAreaInsetsDidChange() {}
    open func viewWillTransition(to size: CGSize, with coordinator: any UIViewControllerTransitionCoordinator) {}
    open func didReceiveMemoryWarning() {}

    // MARK: Storyboards and nibs

    @_MainThread open internal(set) var nibName: String?
    @_MainThread open internal(set) var nibBundle: Bundle?

    var scene: Scene?
    open var storyboard: UIStoryboard? { checked(scene?.loader.storyboard) }

    open func prepare(for segue: UIStoryboardSegue, sender: Any?) {}
    open func shouldPerformSegue(withIdentifier identifier: String, sender: Any?) -> Bool { true }

    open func performSegue(withIdentifier identifier: String, sender: Any?) {
        checkThread()
        guard let segue = scene?.segues.first(where: { $0.identifier == identifier }) else {
            raiseException(
                "Receiver (\(type(of: self))) has no segue with identifier '\(identifier)'",
                name: "NSInvalidArgumentException")
        }
        segue.perform(sender: sender)
    }

    open func canPerformUnwindSegueAction(_ action: Selector, from fromViewController: UIViewController, sender: Any?)
        -> Bool
    {
        self !== fromViewController && action.isUnderstood(by: self)
    }

    open func loadView() {
        if loadViewFromInterface() { return }
        view = UIView(frame: UIScreen.main.bounds)
        view.autoresizingMask = [.flexibleWidth, .flexibleHeight]
    }

    // MARK: Appearing

    var appearance: Appearance = Appearance()

    open func viewWillAppear(_ animated: Bool) {}
    open func viewIsAppearing(_ animated: Bool) {}
    open func viewDidAppear(_ animated: Bool) {}
    open func viewWillDisappear(_ animated: Bool) {}
    open func viewDidDisappear(_ animated: Bool) {}

    open var shouldAutomaticallyForwardAppearanceMethods: Bool { true }

    open func beginAppearanceTransition(_ isAppearing: Bool, animated: Bool) {
        enter(isAppearing ? .appearing : .disappearing, animated: animated)
    }

    open func endAppearanceTransition() { endAppearing() }

    /// The children that appear and disappear with this controller.
    var shownChildren: [UIViewController] {
        guard shouldAutomaticallyForwardAppearanceMethods, let view = viewIfLoaded else { return [] }
        return children.filter { $0.viewIfLoaded?.isDescendant(of: view) == true }
    }

    // The stand-in's containers place their children from these hooks. They cannot use `viewWillAppear` and the like,
    // because an app's override need not call `super`.
    func appearanceWillChange() {}
    func appearanceDidChange() {}
    func layOutChildren() {}

    // MARK: Containment

    private var ownChildren: [UIViewController] = []

    open var children: [UIViewController] { checked(ownChildren) }
    open private(set) weak var parent: UIViewController?
    open var navigationController: UINavigationController? { checked(ancestor()) }
    open var tabBarController: UITabBarController? { checked(ancestor()) }
    open var isMovingToParent: Bool { checked(appearance.isJoiningParent) }
    open var isMovingFromParent: Bool { checked(appearance.isLeavingParent) }

    open func addChild(_ childController: UIViewController) {
        checkThread()
        guard childController.parent !== self else { return }
        childController.removeFromParent()
        childController.willMove(toParent: self)
        childController.appearance.isJoiningParent = true
        childController.parent = self
        ownChildren.append(childController)
    }

    open func removeFromParent() {
        checkThread()
        guard let old = parent else { return }
        parent = nil
        old.ownChildren.removeAll { $0 === self }
        old.forget(self)
        didMove(toParent: nil)
    }

    open func willMove(toParent parent: UIViewController?) { appearance.isLeavingParent = parent == nil }
    open func didMove(toParent parent: UIViewController?) {}

    /// Sets `isMovingFromParent` and calls `willMove(toParent:)`. An app's override of that need not call `super`, so
    /// the stand-in's containers call this.
    func beginLeavingParent() {
        appearance.isLeavingParent = true
        willMove(toParent: nil)
    }

    /// Lets a container drop its own references to a child that has been removed.
    func forget(_ child: UIViewController) {}

    /// Raises an exception if the nearest controller around this one's view is not its parent.
    func checkParent() {
        guard let parent, let around = viewIfLoaded?.superview?.selfAndSuperviews.lazy.compactMap(\.controller).first,
            around !== parent
        else { return }
        raiseException(
            "\(type(of: self)) should have the parent \(type(of: around)), but has \(type(of: parent)).",
            name: "UIViewControllerHierarchyInconsistency")
    }

    private func ancestor<Container: UIViewController>() -> Container? { parent as? Container ?? parent?.ancestor() }

    // MARK: Presentation

    /// `presentation` shows another controller over this one, and `ownPresentation` shows this one.
    var presentation: Presentation?
    weak var ownPresentation: Presentation?
    private var chosenStyle: UIModalPresentationStyle = .automatic

    /// Reading it gives `pageSheet` in place of `automatic`, as on a phone.
    open var modalPresentationStyle: UIModalPresentationStyle {
        get { checked(chosenStyle == .automatic ? .pageSheet : chosenStyle) }
        set { chosenStyle = checked(newValue) }
    }

    @_MainThread open var modalTransitionStyle: UIModalTransitionStyle = .coverVertical
    @_MainThread open var isModalInPresentation: Bool = false
    @_MainThread open var definesPresentationContext: Bool = false
    @_MainThread open var preferredContentSize: CGSize = .zero
    open var presentedViewController: UIViewController? {
        checked(presentation?.presented ?? parent?.presentedViewController)
    }
    open var presentingViewController: UIViewController? {
        ownPresentation?.presenter ?? parent?.presentingViewController
    }
    @_MainThread open internal(set) var isBeingPresented: Bool = false
    @_MainThread open internal(set) var isBeingDismissed: Bool = false
    open private(set) lazy var presentationController: UIPresentationController? = UIPresentationController(of: self)

    open var transitionCoordinator: (any UIViewControllerTransitionCoordinator)? {
        presentation?.transition ?? ownPresentation?.transition ?? parent?.transitionCoordinator
    }

    /// As in UIKit, it only logs a warning if the controller is in no window, or presents another already.
    open func present(_ viewControllerToPresent: UIViewController, animated flag: Bool, completion: (() -> Void)? = nil)
    {
        checkThread()
        Presentation.present(viewControllerToPresent, from: self, animated: flag, completion: completion)
    }

    /// Dismisses the controller that this one presents. If there is none, it dismisses this one.
    open func dismiss(animated flag: Bool, completion: (() -> Void)? = nil) {
        checkThread()
        let all = selfAndParents.compactMap(\.presentation) + selfAndParents.compactMap(\.ownPresentation)
        if let presentation = all.first {
            presentation.dismiss(animated: flag, completion: completion)
        } else if let completion {
            RunnelGap.qualify("the assumption that a dismissal of nothing calls its completion")
            runLater { completion() }
        }
    }

    /// Pushes if it is in a navigation controller, and presents otherwise.
    open func show(_ vc: UIViewController, sender: Any?) {
        if let navigationController {
            navigationController.show(vc, sender: sender)
        } else {
            present(vc, animated: true)
        }
    }

    open func showDetailViewController(_ vc: UIViewController, sender: Any?) { present(vc, animated: true) }

    /// This controller, its parent, and so on.
    var selfAndParents: [UIViewController] { [self] + (parent?.selfAndParents ?? []) }

    // MARK: What containers show of it

    @_MainThread open var title: String? {
        didSet {
            navigationItem.title = title
            tabBarItem.title = title
            if navigationController?.viewControllers.first === self { navigationController?.title = title }
        }
    }

    var storedNavigationItem: UINavigationItem = UINavigationItem()

    open var navigationItem: UINavigationItem { checked(storedNavigationItem) }
    open lazy var tabBarItem: UITabBarItem! = UITabBarItem()
    @_MainThread open var hidesBottomBarWhenPushed: Bool = false

    private var isInEditingMode: Bool = false

    open var isEditing: Bool {
        get { checked(isInEditingMode) }
        set { setEditing(newValue, animated: false) }
    }

    open func setEditing(_ editing: Bool, animated: Bool) {
        isInEditingMode = editing
        editButtonItem.title = editing ? "Done" : "Edit"
    }

    open private(set) lazy var editButtonItem: UIBarButtonItem = UIBarButtonItem(
        primaryAction: UIAction(title: "Edit") { [weak self] _ in
            self.map { $0.setEditing(!$0.isEditing, animated: true) }
        })

    // MARK: Traits, which change only where the app overrides them

    @_MainThread open var overrideUserInterfaceStyle: UIUserInterfaceStyle = .unspecified {
        didSet { viewIfLoaded?.styleDidChange(from: oldValue) }
    }

    open var traitCollection: UITraitCollection {
        guard overrideUserInterfaceStyle == .unspecified else {
            return UITraitCollection(userInterfaceStyle: overrideUserInterfaceStyle)
        }
        return parent?.traitCollection ?? viewIfLoaded?.superview?.traitCollection ?? .current
    }

    open var preferredStatusBarStyle: UIStatusBarStyle { .default }
    open var prefersStatusBarHidden: Bool { false }
    open var childForStatusBarStyle: UIViewController? { nil }
    open var supportedInterfaceOrientations: UIInterfaceOrientationMask { .allButUpsideDown }
    open var shouldAutorotate: Bool { true }

    open func setNeedsStatusBarAppearanceUpdate() {}
    open func traitCollectionDidChange(_ previousTraitCollection: UITraitCollection?) {}
}
