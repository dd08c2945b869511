import Foundation

extension Sequence {
    /// The first element with each key, in order.
    package func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
        var seen: Set<Key> = []
        return filter { seen.insert(key($0)).inserted }
    }
}

extension Sequence where Element: Hashable {
    func uniqued() -> [Element] { uniqued { $0 } }
}

extension Array where Element: Sendable {
    /// Like `map`, on all the cores.
    func mapInParallel<Output: Sendable>(_ transform: @Sendable (Element) -> Output) -> [Output] {
        let lock = NSLock()
        nonisolated(unsafe) var outputs = [Output?](repeating: nil, count: count)
        DispatchQueue.concurrentPerform(iterations: count) { index in
            let output = transform(self[index])
            lock.withLock { outputs[index] = output }
        }
        return outputs.compactMap { $0 }
    }
}
