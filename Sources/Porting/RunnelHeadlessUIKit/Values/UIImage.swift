import RunnelPortRuntime

/// A picture whose size is known. Its pixels are never decoded, so it cannot be drawn.
open class UIImage: NSObject, @unchecked Sendable {
    /// Pixels to the point.
    public let scale: CGFloat

    /// It is nil for a picture that exists, but whose size cannot be told.
    private let pixels: PictureHeader.Size?
    /// Pictures that were found by name are equal if they have the same source.
    private let source: String?

    /// Makes the picture's PNG data. It is nil unless the picture came from a PNG file, or is all one colour.
    private var png: (() -> Data)?

    init(pixels: PictureHeader.Size?, scale: CGFloat, source: String?, png: (() -> Data)? = nil) {
        self.png = png
        self.pixels = pixels
        self.scale = scale
        self.source = source
    }

    /// Makes an empty picture.
    public override init() { (pixels, scale, source) = ((0, 0), 1, nil) }

    /// Reads a PNG, JPEG, GIF, BMP or WebP picture, and fails for what is no picture.
    public convenience init?(data: Data, scale: CGFloat) {
        let header = PictureHeader(data)
        if header.isOfUnreadFormat { RunnelGap.trap("a decoder for HEIC, AVIF, TIFF or icon files") }
        guard let pixels = header.size, pixels.width > 0, pixels.height > 0 else { return nil }
        self.init(pixels: pixels, scale: scale, source: nil, png: data.starts(with: [0x89, 0x50]) ? { data } : nil)
    }

    /// Reads a PNG, JPEG, GIF, BMP or WebP picture, and fails for what is no picture.
    public convenience init?(data: Data) { self.init(data: data, scale: 1) }

    /// Reads a picture from a file, whose name may give a scale, as "icon@2x.png" does.
    public convenience init?(contentsOfFile path: String) {
        guard let data = FileManager.default.contents(atPath: path) else { return nil }
        self.init(data: data, scale: Self.scale(ofFile: URL(filePath: path)))
    }

    /// Names a symbol of the system's. There is no list of them here, so a pass is a qualified one.
    public convenience init?(systemName name: String) {
        if name.isEmpty { return nil }
        RunnelGap.qualify("the assumption that UIImage(systemName:) names a symbol that exists")
        self.init(pixels: nil, scale: 3, source: name)
    }

    /// The width and height, in points.
    open var size: CGSize {
        guard let pixels else { RunnelGap.trap("the size of a symbol or a vector picture") }
        return CGSize(width: CGFloat(pixels.width) / scale, height: CGFloat(pixels.height) / scale)
    }

    /// The PNG file that the picture was read from, or a new one for a picture of one colour. iOS writes different
    /// bytes, so this qualifies the test.
    public func pngData() -> Data? {
        guard let png else { RunnelGap.trap("the pixels of a picture") }
        RunnelGap.qualify("pngData() gives other bytes than on iOS")
        return png()
    }

    open override func isEqual(_ object: Any?) -> Bool {
        (object as? UIImage).map { $0 === self || source != nil && $0.source == source } ?? false
    }

    open override var hash: Int { source?.hashValue ?? super.hash }

    static func scale(ofFile file: URL) -> CGFloat {
        let name = file.deletingPathExtension().lastPathComponent
        return name.hasSuffix("@3x") ? 3 : name.hasSuffix("@2x") ? 2 : 1
    }
}
