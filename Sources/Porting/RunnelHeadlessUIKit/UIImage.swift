/// A picture whose size is known. Its pixels are never decoded, so it cannot be drawn or encoded.
open class UIImage: NSObject, @unchecked Sendable {
    /// The width and height, in points.
    public let size: CGSize
    /// Pixels to the point.
    public let scale: CGFloat

    /// Makes an empty picture.
    public override init() {
        size = .zero
        scale = 1
    }

    /// Reads a PNG, JPEG, GIF, BMP or WebP picture, and fails for anything else.
    public init?(data: Data, scale: CGFloat) {
        guard let pixels = PictureHeader(data).size, pixels.width > 0, pixels.height > 0 else { return nil }
        size = CGSize(width: CGFloat(pixels.width) / scale, height: CGFloat(pixels.height) / scale)
        self.scale = scale
    }

    /// Reads a PNG, JPEG, GIF, BMP or WebP picture, and fails for anything else.
    public convenience init?(data: Data) { self.init(data: data, scale: 1) }

    /// Reads a picture from a file, whose name may give a scale, as "icon@2x.png" does.
    public convenience init?(contentsOfFile path: String) {
        guard let data = FileManager.default.contents(atPath: path) else { return nil }
        let name = URL(filePath: path).deletingPathExtension().lastPathComponent
        self.init(data: data, scale: name.hasSuffix("@3x") ? 3 : name.hasSuffix("@2x") ? 2 : 1)
    }
}
