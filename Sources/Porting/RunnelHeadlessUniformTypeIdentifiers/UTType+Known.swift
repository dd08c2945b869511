// A new type must also be added to `known`, below. A type's first extension and first MIME type are the preferred ones.
extension UTType {
    /// Any file or folder.
    public static let item: UTType = UTType(identifier: "public.item")
    /// Anything that a user would call a document.
    public static let content: UTType = UTType(identifier: "public.content")
    /// A document of mixed content.
    public static let compositeContent: UTType = UTType(identifier: "public.composite-content", parents: [content])
    /// Any stream of bytes.
    public static let data: UTType = UTType(identifier: "public.data", parents: [item])
    /// A folder or a package.
    public static let directory: UTType = UTType(identifier: "public.directory", parents: [item])
    /// A folder.
    public static let folder: UTType = UTType(identifier: "public.folder", parents: [directory])
    /// A URL.
    public static let url: UTType = UTType(identifier: "public.url", parents: [data])
    /// A file's URL.
    public static let fileURL: UTType = UTType(identifier: "public.file-url", parents: [url])
    /// Any text.
    public static let text: UTType = UTType(identifier: "public.text", parents: [data, content])
    /// Text with no markup.
    public static let plainText: UTType = UTType(
        identifier: "public.plain-text", parents: [text], extensions: ["txt", "text"], mimeTypes: ["text/plain"])
    /// HTML.
    public static let html: UTType = UTType(
        identifier: "public.html", parents: [text], extensions: ["html", "htm"], mimeTypes: ["text/html"])
    /// XML.
    public static let xml: UTType = UTType(
        identifier: "public.xml", parents: [text], extensions: ["xml"], mimeTypes: ["application/xml", "text/xml"])
    /// JSON.
    public static let json: UTType = UTType(
        identifier: "public.json", parents: [text], extensions: ["json"], mimeTypes: ["application/json"])
    /// Rich text.
    public static let rtf: UTType = UTType(
        identifier: "public.rtf", parents: [text], extensions: ["rtf"], mimeTypes: ["text/rtf"])
    /// Rows of values.
    public static let delimitedText: UTType = UTType(identifier: "public.delimited-values-text", parents: [text])
    /// Rows of values with commas between them.
    public static let commaSeparatedText: UTType = UTType(
        identifier: "public.comma-separated-values-text", parents: [delimitedText], extensions: ["csv"],
        mimeTypes: ["text/csv"])
    /// PDF.
    public static let pdf: UTType = UTType(
        identifier: "com.adobe.pdf", parents: [data, compositeContent], extensions: ["pdf"],
        mimeTypes: ["application/pdf"])
    /// Any picture.
    public static let image: UTType = UTType(identifier: "public.image", parents: [data, content])
    /// JPEG.
    public static let jpeg: UTType = UTType(
        identifier: "public.jpeg", parents: [image], extensions: ["jpeg", "jpg", "jpe"],
        mimeTypes: ["image/jpeg", "image/jpg"])
    /// PNG.
    public static let png: UTType = UTType(
        identifier: "public.png", parents: [image], extensions: ["png"], mimeTypes: ["image/png"])
    /// GIF.
    public static let gif: UTType = UTType(
        identifier: "com.compuserve.gif", parents: [image], extensions: ["gif"], mimeTypes: ["image/gif"])
    /// TIFF.
    public static let tiff: UTType = UTType(
        identifier: "public.tiff", parents: [image], extensions: ["tiff", "tif"], mimeTypes: ["image/tiff"])
    /// BMP.
    public static let bmp: UTType = UTType(
        identifier: "com.microsoft.bmp", parents: [image], extensions: ["bmp", "dib"], mimeTypes: ["image/bmp"])
    /// SVG.
    public static let svg: UTType = UTType(
        identifier: "public.svg-image", parents: [image, xml], extensions: ["svg", "svgz"], mimeTypes: ["image/svg+xml"]
    )
    /// WebP.
    public static let webP: UTType = UTType(
        identifier: "org.webmproject.webp", parents: [image], extensions: ["webp"], mimeTypes: ["image/webp"])
    /// HEIF.
    public static let heif: UTType = UTType(
        identifier: "public.heif", parents: [image], extensions: ["heif"], mimeTypes: ["image/heif"])
    /// HEIC.
    public static let heic: UTType = UTType(
        identifier: "public.heic", parents: [image], extensions: ["heic"], mimeTypes: ["image/heic"])
    /// Any sound or film.
    public static let audiovisualContent: UTType = UTType(
        identifier: "public.audiovisual-content", parents: [data, content])
    /// Any film.
    public static let movie: UTType = UTType(identifier: "public.movie", parents: [audiovisualContent])
    /// A film with no sound.
    public static let video: UTType = UTType(identifier: "public.video", parents: [movie])
    /// Any sound.
    public static let audio: UTType = UTType(identifier: "public.audio", parents: [audiovisualContent])
    /// A QuickTime film.
    public static let quickTimeMovie: UTType = UTType(
        identifier: "com.apple.quicktime-movie", parents: [movie], extensions: ["mov", "qt"],
        mimeTypes: ["video/quicktime"])
    /// An MPEG-4 film.
    public static let mpeg4Movie: UTType = UTType(
        identifier: "public.mpeg-4", parents: [movie], extensions: ["mp4", "mpg4"], mimeTypes: ["video/mp4"])
    /// MP3.
    public static let mp3: UTType = UTType(
        identifier: "public.mp3", parents: [audio], extensions: ["mp3", "mpga"], mimeTypes: ["audio/mpeg", "audio/mp3"])
    /// WAV.
    public static let wav: UTType = UTType(
        identifier: "com.microsoft.waveform-audio", parents: [audio], extensions: ["wav", "wave"],
        mimeTypes: ["audio/vnd.wave", "audio/wav", "audio/x-wav"])
    /// Any archive.
    public static let archive: UTType = UTType(identifier: "public.archive")
    /// ZIP.
    public static let zip: UTType = UTType(
        identifier: "public.zip-archive", parents: [data, archive], extensions: ["zip"], mimeTypes: ["application/zip"])

    static let known: [UTType] = [
        item, content, compositeContent, data, directory, folder, url, fileURL, text, plainText, html, xml, json, rtf,
        delimitedText, commaSeparatedText, pdf, image, jpeg, png, gif, tiff, bmp, svg, webP, heif, heic,
        audiovisualContent, movie, video, audio, quickTimeMovie, mpeg4Movie, mp3, wav, archive, zip,
    ]
}
