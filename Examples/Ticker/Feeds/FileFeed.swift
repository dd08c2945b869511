import Foundation
import Runnel
import ShowcaseSupport

/// Prices read from the lines of a file, a pipe or standard input.
public struct FileFeed: PriceFeed, Sendable {
    private static let chunkSize: Int = 65_536

    private let path: String
    private let options: PriceOptions

    /// - Parameters:
    ///   - path: A path, or `-` for standard input.
    ///   - symbol: What a file without symbols has the prices of. By default it is the file's name.
    ///   - dateOrder: How to read 01/02/2024. By default the other dates tell.
    public init(path: String, symbol: String? = nil, dateOrder: DateOrder? = nil) {
        let name = path == "-" ? "stdin" : URL(fileURLWithPath: path).deletingPathExtension().lastPathComponent
        let fileName = String(name.unicodeScalars.prefix(Tick.maximumSymbolLength))
        self.path = path
        options = PriceOptions(symbol: symbol, dateOrder: dateOrder, fileName: fileName)
    }

    public var label: String { "Prices from \(path == "-" ? "standard input" : path)" }

    public func start(sendingTo subject: FeedSubject, on _: AnyScheduler) -> AnyCancellable {
        // Subjects may be sent to from any thread, though Combine does not mark them so.
        nonisolated(unsafe) let subject = subject
        // A read may block for ever, so it gets a thread of its own rather than the scheduler's.
        let thread = Thread { read(into: subject) }
        thread.start()
        return AnyCancellable(thread.cancel)
    }

    /// Each chunk is handled before the next is read, so a fast writer is held back and nothing piles up.
    private func read(into subject: FeedSubject) {
        do {
            let file = path == "-" ? FileHandle.standardInput : try TextFile.open(atPath: path)
            defer { if path != "-" { try? file.close() } }
            var decoder = LineDecoder()
            var parser = PriceParser(options: options)
            while !Thread.current.isCancelled, let chunk = try availableBytes(of: file) {
                subject.send(parser.events(from: decoder.lines(from: chunk)))
            }
            subject.send(parser.events(from: decoder.finish()))
            subject.send(completion: .finished)
        } catch {
            subject.send(completion: .failure(error))
        }
    }

    /// Whatever has arrived, or `nil` at the end. `FileHandle` would either wait for a full chunk or trap on an error.
    private func availableBytes(of file: FileHandle) throws(FeedFailure) -> Data? {
        var chunk = Data(count: Self.chunkSize)
        while true {
            let count = chunk.withUnsafeMutableBytes { Foundation.read(file.fileDescriptor, $0.baseAddress, $0.count) }
            if count >= 0 { return count == 0 ? nil : chunk.prefix(count) }
            if errno != EINTR { throw FeedFailure("Reading stopped: \(String(cString: strerror(errno))).") }
        }
    }
}
