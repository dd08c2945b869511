/// A node in a tree of layers. Its properties are stored and read back, and nothing is drawn.
open class CALayer: NSObject {
    /// Makes an empty layer.
    public override init() {}
    /// Makes an empty layer. Core Animation calls this to copy a layer, which never happens here.
    public init(layer: Any) {}
    /// Makes an empty layer.
    public required init?(coder: NSCoder) {}

    open var name: String?
    open var mask: CALayer?
    open var masksToBounds: Bool = false
    open var cornerRadius: CGFloat = 0
    open var borderWidth: CGFloat = 0
    open var borderColor: CGColor? = CGColor(red: 0, green: 0, blue: 0, alpha: 1)
    open var backgroundColor: CGColor?
    open var opacity: Float = 1
    open var isHidden: Bool = false
    open var shadowColor: CGColor? = CGColor(red: 0, green: 0, blue: 0, alpha: 1)
    open var shadowOpacity: Float = 0
    open var shadowOffset: CGSize = CGSize(width: 0, height: -3)
    open var shadowRadius: CGFloat = 3
    open var shouldRasterize: Bool = false

    /// How a view's layer reads and sets its view's frame.
    package var viewFrame: (get: () -> CGRect, set: (CGRect) -> Void)?
    private var ownFrame: CGRect = .zero

    /// Where it is in its superlayer.
    open var frame: CGRect {
        get { viewFrame?.get() ?? ownFrame }
        set { if let viewFrame { viewFrame.set(newValue) } else { ownFrame = newValue } }
    }

    /// The layers that were added to it. Those of a view's subviews are not among them.
    open private(set) var sublayers: [CALayer]?
    open private(set) weak var superlayer: CALayer?

    open func addSublayer(_ layer: CALayer) { insertSublayer(layer, at: .max) }

    open func insertSublayer(_ layer: CALayer, at index: UInt32) {
        layer.removeFromSuperlayer()
        var layers = sublayers ?? []
        layers.insert(layer, at: min(Int(index), layers.count))
        (sublayers, layer.superlayer) = (layers, self)
    }

    open func removeFromSuperlayer() {
        let rest = superlayer?.sublayers?.filter { $0 !== self } ?? []
        superlayer?.sublayers = rest.isEmpty ? nil : rest
        superlayer = nil
    }

    // An animation changes only what is drawn, so nothing that a test can read depends on these.
    open func add(_ animation: CAAnimation, forKey key: String?) {}
    open func removeAnimation(forKey key: String) {}
    open func removeAllAnimations() {}
}

/// A layer that blends colours.
open class CAGradientLayer: CALayer {
    open var colors: [Any]?
    open var locations: [NSNumber]?
    open var startPoint: CGPoint = CGPoint(x: 0.5, y: 0)
    open var endPoint: CGPoint = CGPoint(x: 0.5, y: 1)
}
