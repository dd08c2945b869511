import Runnel

/// Not inlinable and in a module of its own, so the pipeline runs as unspecialised generic code, as in most libraries.
package func runningTotals<Source: Publisher, Value: FixedWidthInteger>(
    of source: Source
) -> AnyPublisher<Value, Source.Failure> where Source.Output == Value {
    source.map { $0 &+ 1 }.filter { $0 & 1 == 0 }.scan(0) { $0 &+ $1 }.map { $0 &* 2 }.eraseToAnyPublisher()
}
