/// A rule between two views or guides. It is stored in the same view as in UIKit, and never solved.
@MainActor @preconcurrency
open class NSLayoutConstraint: NSObject {
    /// A direction.
    public enum Axis: Int, Sendable {
        case horizontal, vertical
    }

    /// How the two sides compare.
    public enum Relation: Int, Sendable {
        case lessThanOrEqual = -1
        case equal, greaterThanOrEqual
    }

    /// The part of an item that is constrained.
    public enum Attribute: Int, Sendable {
        case notAnAttribute, left, right, top, bottom, leading, trailing, width, height, centerX, centerY
        case lastBaseline, firstBaseline, leftMargin, rightMargin, topMargin, bottomMargin, leadingMargin
        case trailingMargin, centerXWithinMargins, centerYWithinMargins
    }

    /// Makes a constraint that is not active.
    public convenience init(
        item view1: Any, attribute attr1: Attribute, relatedBy relation: Relation, toItem view2: Any?,
        attribute attr2: Attribute, multiplier: CGFloat, constant c: CGFloat
    ) {
        self.init()
        (firstItem, firstAttribute, self.relation) = (view1 as AnyObject, attr1, relation)
        (secondItem, secondAttribute) = (view2.map { $0 as AnyObject }, attr2)
        (self.multiplier, constant) = (multiplier, c)
    }

    open private(set) weak var firstItem: AnyObject?
    open private(set) weak var secondItem: AnyObject?
    @_MainThread open private(set) var firstAttribute: Attribute = .notAnAttribute
    @_MainThread open private(set) var secondAttribute: Attribute = .notAnAttribute
    @_MainThread open private(set) var relation: Relation = .equal
    @_MainThread open private(set) var multiplier: CGFloat = 1
    @_MainThread open var priority: UILayoutPriority = .required
    @_MainThread open var identifier: String?
    @_MainThread open var constant: CGFloat = 0 {
        didSet { holder?.setNeedsLayout() }
    }

    private weak var holder: UIView?

    /// Activating it adds it to the nearest view that holds both items, and raises an exception if none does.
    open var isActive: Bool {
        get { checked(holder != nil) }
        set {
            guard newValue != isActive else { return }
            guard newValue else { return install(in: nil) }
            let views = views
            guard let common = views.first?.selfAndSuperviews.first(where: { views.last?.isDescendant(of: $0) == true })
            else {
                let names = views.map { "\(type(of: $0))" }.joined(separator: " and ")
                raiseException(
                    "A constraint between \(names) cannot be activated, because they have no common ancestor.",
                    name: "NSGenericException")
            }
            install(in: common)
        }
    }

    open class func activate(_ constraints: [NSLayoutConstraint]) { for each in constraints { each.isActive = true } }
    open class func deactivate(_ constraints: [NSLayoutConstraint]) {
        for each in constraints { each.isActive = false }
    }

    func install(in view: UIView?) {
        checkThread("isActive")
        holder?.constraints.removeAll { $0 === self }
        holder?.setNeedsLayout()
        holder = view
        view?.constraints.append(self)
        view?.setNeedsLayout()
    }

    /// Whether an item is `view`, or is inside it.
    func involves(_ view: UIView) -> Bool { views.contains { $0.isDescendant(of: view) } }

    /// The attribute that this constraint makes equal in the two items, if that is all that it does.
    func attribute(joining one: NSObject, to other: NSObject) -> Attribute? {
        let joins = firstItem === one && secondItem === other || firstItem === other && secondItem === one
        let isSame = firstAttribute == secondAttribute && relation == .equal && constant == 0 && multiplier == 1
        return joins && isSame ? firstAttribute : nil
    }

    private var views: [UIView] {
        [firstItem, secondItem].compactMap { $0 as? UIView ?? ($0 as? UILayoutGuide)?.owningView }
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// How much a constraint matters.
public struct UILayoutPriority: RawRepresentable, Hashable, Comparable, Sendable {
    public static let required: Self = Self(1000)
    public static let defaultHigh: Self = Self(750)
    public static let defaultLow: Self = Self(250)
    public static let fittingSizeLevel: Self = Self(50)

    public let rawValue: Float
    public init(rawValue: Float) { self.rawValue = rawValue }
    public init(_ rawValue: Float) { self.rawValue = rawValue }

    public static func < (lhs: Self, rhs: Self) -> Bool { lhs.rawValue < rhs.rawValue }
    public static func + (lhs: Self, rhs: Float) -> Self { Self(lhs.rawValue + rhs) }
    public static func - (lhs: Self, rhs: Float) -> Self { Self(lhs.rawValue - rhs) }
}
