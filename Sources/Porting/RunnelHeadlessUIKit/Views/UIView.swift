/// A node in the tree of views. Its appearance is stored and read back, and it is never drawn.
///
/// Without Objective-C, a method in an extension cannot be overridden. So every method that an app may override is
/// declared here, and its logic is in the extensions.
open class UIView: UIResponder {
    /// Makes a view.
    public init(frame: CGRect) {
        storedFrame = frame.standardized
        isFrameKnown = !LayoutPass.hasGuessed
        super.init()
        checkThread()
    }

    /// Makes a view from a storyboard or a nib.
    public required init?(coder: NSCoder) {
        super.init()
        checkThread()
        coder.decodeInterface(into: self)
    }

    /// Makes a view with an empty frame.
    public override convenience init() { self.init(frame: .zero) }

    /// The controller whose view it is.
    weak var controller: UIViewController?

    open override var next: UIResponder? { controller ?? superview }

    /// Fills in the description of this view that `HeadlessScreen` reads.
    func describe(_ element: inout ScreenElement) {}

    // MARK: Appearance

    @_MainThread open var isHidden: Bool = false
    @_MainThread open var backgroundColor: UIColor?
    @_MainThread open var isOpaque: Bool = true
    @_MainThread open var contentMode: ContentMode = .scaleToFill
    @_MainThread open var transform: CGAffineTransform = .identity
    @_MainThread open var tag: Int = 0
    private var ownTintColor: UIColor?

    /// The animation that last changed `alpha`.
    private weak var fade: ViewAnimation?

    /// The view's opacity. Animating it interrupts the previous animation of it, whose completion then gets false.
    @_MainThread open var alpha: CGFloat = 1 {
        didSet {
            guard let current = ViewAnimation.current, current !== fade, alpha != oldValue else { return }
            fade?.interrupt()
            fade = current
        }
    }

    @_MainThread open var overrideUserInterfaceStyle: UIUserInterfaceStyle = .unspecified {
        didSet { styleDidChange(from: oldValue) }
    }

    /// Its own, or else its superview's.
    open var tintColor: UIColor! {
        get { checked(ownTintColor ?? superview?.tintColor ?? .systemBlue) }
        set {
            checkThread()
            ownTintColor = newValue
            visitTree { $0.tintColorDidChange() }
        }
    }

    open var clipsToBounds: Bool {
        get { checked(layer.masksToBounds) }
        set { layer.masksToBounds = checked(newValue) }
    }

    open private(set) lazy var layer: CALayer = {
        let layer = CALayer()
        layer.viewFrame = ({ [weak self] in self?.frame ?? .zero }, { [weak self] in self?.frame = $0 })
        return layer
    }()

    open var traitCollection: UITraitCollection {
        let styles = [overrideUserInterfaceStyle, controller?.overrideUserInterfaceStyle ?? .unspecified]
        return styles.first { $0 != .unspecified }.map(UITraitCollection.init) ?? superview?.traitCollection ?? .current
    }

    /// Calls `traitCollectionDidChange` on the views and controllers that a change of `overrideUserInterfaceStyle`
    /// affects, if this view is in a window.
    func styleDidChange(from oldOverride: UIUserInterfaceStyle) {
        checkThread("overrideUserInterfaceStyle")
        let inherited = superview?.traitCollection ?? .current
        let old = oldOverride == .unspecified ? inherited : UITraitCollection(userInterfaceStyle: oldOverride)
        guard window != nil else { return }
        visitTree { view in
            guard view.traitCollection == traitCollection, traitCollection != old else { return }
            view.controller?.traitCollectionDidChange(old)
            view.traitCollectionDidChange(old)
        }
    }

    open func tintColorDidChange() {}
    open func traitCollectionDidChange(_ previousTraitCollection: UITraitCollection?) {}
    open func draw(_ rect: CGRect) {}
    open func setNeedsDisplay() { checkThread() }
    open func prepareForInterfaceBuilder() {}

    // MARK: The hierarchy

    var ownSubviews: [UIView] = []
    weak var ownSuperview: UIView?

    open var subviews: [UIView] { checked(ownSubviews) }
    open var superview: UIView? { checked(ownSuperview) }
    open var window: UIWindow? { checked(superview as? UIWindow ?? superview?.window) }

    open func addSubview(_ view: UIView) { adopt(view, at: .max) }
    open func insertSubview(_ view: UIView, at index: Int) { adopt(view, at: index) }
    open func removeFromSuperview() { if superview != nil { move(to: nil, at: 0) } }

    open func didAddSubview(_ subview: UIView) {}
    open func willRemoveSubview(_ subview: UIView) {}
    open func willMove(toSuperview newSuperview: UIView?) {}
    open func didMoveToSuperview() {}
    open func willMove(toWindow newWindow: UIWindow?) {}
    open func didMoveToWindow() {}

    /// Lets the stand-in's subclasses drop their references to a subview. They cannot use `willRemoveSubview`, because
    /// an app's override need not call `super`.
    func forget(_ subview: UIView) {}

    // MARK: Touches

    open var isUserInteractionEnabled: Bool {
        get { checked(interactionSetting ?? takesTouchesByDefault) }
        set { interactionSetting = checked(newValue) }
    }

    private var interactionSetting: Bool?
    var takesTouchesByDefault: Bool { true }

    @_MainThread open var gestureRecognizers: [UIGestureRecognizer]? {
        didSet {
            for recognizer in oldValue ?? [] { recognizer.view = nil }
            for recognizer in gestureRecognizers ?? [] { recognizer.view = self }
        }
    }

    open func addGestureRecognizer(_ gestureRecognizer: UIGestureRecognizer) {
        gestureRecognizer.view?.removeGestureRecognizer(gestureRecognizer)
        gestureRecognizers = (gestureRecognizers ?? []) + [gestureRecognizer]
    }

    open func removeGestureRecognizer(_ gestureRecognizer: UIGestureRecognizer) {
        gestureRecognizers = gestureRecognizers?.filter { $0 !== gestureRecognizer }
    }

    open func gestureRecognizerShouldBegin(_ gestureRecognizer: UIGestureRecognizer) -> Bool { true }

    /// Takes the focus from any of its descendants, and returns whether none has it.
    @discardableResult
    open func endEditing(_ force: Bool) -> Bool {
        checkThread()
        guard let focused = window?.firstResponder as? UIView, focused.isDescendant(of: self) else { return true }
        if !focused.resignFirstResponder() && force { window?.firstResponder = nil }
        return !focused.isFirstResponder
    }

    // MARK: Geometry

    var storedFrame: CGRect = .zero
    /// Whether `storedFrame` is the frame that a device would have. It is false once Auto Layout would have changed the
    /// frame.
    var isFrameKnown: Bool = true
    var boundsOrigin: CGPoint = .zero

    open var frame: CGRect {
        get {
            transform == .identity
                ? knownFrame : LayoutPass.guess(knownFrame, "the frame of a transformed \(type(of: self))")
        }
        set { place(at: newValue.standardized, isKnown: !LayoutPass.hasGuessed) }
    }

    open var bounds: CGRect {
        get { CGRect(origin: boundsOrigin, size: knownFrame.size) }
        set {
            boundsOrigin = newValue.origin
            place(size: newValue.size, around: CGPoint(x: storedFrame.midX, y: storedFrame.midY))
        }
    }

    open var center: CGPoint {
        get { CGPoint(x: knownFrame.midX, y: knownFrame.midY) }
        set { place(size: storedFrame.size, around: newValue) }
    }

    open var safeAreaInsets: UIEdgeInsets { checked(window == nil ? .zero : LayoutPass.guess(.zero, "a safe area")) }
    open var intrinsicContentSize: CGSize {
        hasSizeOfItsOwn ? measure() : CGSize(width: Self.noIntrinsicMetric, height: Self.noIntrinsicMetric)
    }

    /// Whether its content gives it a size, as a label's does.
    var hasSizeOfItsOwn: Bool { false }

    open func sizeThatFits(_ size: CGSize) -> CGSize { hasSizeOfItsOwn ? measure() : bounds.size }
    open func sizeToFit() { place(at: storedFrame, isKnown: false) }
    open func systemLayoutSizeFitting(_ targetSize: CGSize) -> CGSize { measure() }
    open func systemLayoutSizeFitting(
        _ targetSize: CGSize, withHorizontalFittingPriority horizontalFittingPriority: UILayoutPriority,
        verticalFittingPriority: UILayoutPriority
    ) -> CGSize { measure() }

    // MARK: Layout

    @_MainThread open var autoresizingMask: AutoresizingMask = []
    @_MainThread open var translatesAutoresizingMaskIntoConstraints: Bool = true
    @_MainThread open var layoutMargins: UIEdgeInsets = UIEdgeInsets(top: 8, left: 8, bottom: 8, right: 8)
    open internal(set) var constraints: [NSLayoutConstraint] = []
    open private(set) lazy var layoutMarginsGuide: UILayoutGuide = UILayoutGuide(of: self)
    open private(set) lazy var safeAreaLayoutGuide: UILayoutGuide = UILayoutGuide(of: self)
    open private(set) lazy var readableContentGuide: UILayoutGuide = UILayoutGuide(of: self)
    open internal(set) var layoutGuides: [UILayoutGuide] = []

    var needsLayout: Bool = true
    var needsConstraints: Bool = true
    var huggingPriorities: [NSLayoutConstraint.Axis: UILayoutPriority] = [:]
    var resistancePriorities: [NSLayoutConstraint.Axis: UILayoutPriority] = [:]

    /// Marks the view for layout, which a view in a window gets on the next turn of the main queue.
    open func setNeedsLayout() {
        checkThread()
        needsLayout = true
        window?.scheduleLayout()
    }

    open func setNeedsUpdateConstraints() {
        needsConstraints = true
        setNeedsLayout()
    }

    open func layoutIfNeeded() {
        checkThread()
        LayoutPass.run(layOutTree)
    }

    open func invalidateIntrinsicContentSize() { superview?.setNeedsLayout() }
    open func layoutSubviews() {}
    open func updateConstraints() {}
    open func safeAreaInsetsDidChange() {}
    open func layoutMarginsDidChange() {}
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
extension UIView {
    public enum ContentMode: Int, Sendable {
        case scaleToFill, scaleAspectFit, scaleAspectFill, redraw, center, top, bottom, left, right
        case topLeft, topRight, bottomLeft, bottomRight
    }

    public struct AutoresizingMask: OptionSet, Sendable {
        public static let flexibleLeftMargin: Self = Self(rawValue: 1 << 0)
        public static let flexibleWidth: Self = Self(rawValue: 1 << 1)
        public static let flexibleRightMargin: Self = Self(rawValue: 1 << 2)
        public static let flexibleTopMargin: Self = Self(rawValue: 1 << 3)
        public static let flexibleHeight: Self = Self(rawValue: 1 << 4)
        public static let flexibleBottomMargin: Self = Self(rawValue: 1 << 5)

        public let rawValue: UInt
        public init(rawValue: UInt) { self.rawValue = rawValue }
    }

    public static let noIntrinsicMetric: CGFloat = -1
    public static let layoutFittingCompressedSize: CGSize = .zero
    public static let layoutFittingExpandedSize: CGSize = CGSize(width: 10_000, height: 10_000)
}
