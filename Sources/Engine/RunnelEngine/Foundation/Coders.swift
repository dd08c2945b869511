import Foundation

extension JSONEncoder: TopLevelEncoder {
    /// JSON, as bytes.
    public typealias Output = Data
}

extension JSONDecoder: TopLevelDecoder {
    /// JSON, as bytes.
    public typealias Input = Data
}

extension PropertyListEncoder: TopLevelEncoder {
    /// A property list, as bytes.
    public typealias Output = Data
}

extension PropertyListDecoder: TopLevelDecoder {
    /// A property list, as bytes.
    public typealias Input = Data
}
