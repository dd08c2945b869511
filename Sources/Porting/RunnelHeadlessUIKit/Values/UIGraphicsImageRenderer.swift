/// Makes a picture of a given size. Its pixels are known only if an opaque colour last filled all of it.
open class UIGraphicsImageRenderer: NSObject {
    private let size: CGSize
    private let scale: CGFloat

    /// Makes a renderer for pictures of `size` points.
    public init(size: CGSize, format: UIGraphicsImageRendererFormat) { (self.size, scale) = (size, format.scale) }

    /// Makes a renderer for pictures of `size` points, at the screen's scale.
    public convenience init(size: CGSize) { self.init(size: size, format: UIGraphicsImageRendererFormat()) }

    /// Runs `actions`, and returns the picture. Its size is rounded up to whole pixels.
    open func image(actions: (UIGraphicsImageRendererContext) -> Void) -> UIImage {
        let context = UIGraphicsImageRendererContext()
        UIGraphicsImageRendererContext.current.withValue(context) { actions(context) }
        let pixels = (Int((size.width * scale).rounded(.up)), Int((size.height * scale).rounded(.up)))
        guard let (area, color) = context.lastFill, area.contains(CGRect(origin: .zero, size: size)), color[3] == 1
        else { return UIImage(pixels: pixels, scale: scale, source: nil) }
        return UIImage(pixels: pixels, scale: scale, source: nil) { Data(pngOf: color, size: pixels) }
    }
}

/// A renderer's settings.
open class UIGraphicsImageRendererFormat: NSObject {
    /// Pixels to the point. The screen has three.
    open var scale: CGFloat = 3
    /// Whether the picture has no transparency.
    open var opaque: Bool = false
}

/// What a renderer's actions draw in.
open class UIGraphicsImageRendererContext: NSObject, @unchecked Sendable {
    /// The context of the renderer whose actions are running.
    fileprivate static let current: TaskLocal<UIGraphicsImageRendererContext?> = TaskLocal(wrappedValue: nil)

    fileprivate var color: UIColor = .black
    fileprivate var lastFill: (area: CGRect, color: [CGFloat])?

    /// Fills a rectangle.
    open func fill(_ rect: CGRect) { lastFill = (rect, color.components) }
}

extension UIColor {
    /// Makes it the colour that shapes are filled with.
    public func setFill() { UIGraphicsImageRendererContext.current.get()?.color = self }
}
