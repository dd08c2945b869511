import Dispatch

extension Workload {
    /// The standard library and Dispatch on some of the same workloads.
    static let baselines: [Workload] = [
        Workload(name: "AsyncStream send", size: 100_000, isBaseline: true) { meter in
            try await meter.streamNumbers(expecting: meter.sumOfNumbers) { numbers in
                await numbers.reduce(0, &+)
            }
        },
        Workload(name: "AsyncStream chain", size: 100_000, isBaseline: true) { meter in
            try await meter.streamNumbers(expecting: meter.sumOfChain) { numbers in
                var (running, sum) = (0, 0)
                // The standard library has no asynchronous scan.
                for await even in numbers.map({ $0 &+ 1 }).filter({ $0 & 1 == 0 }) {
                    running &+= even
                    sum &+= running &* 2
                }
                return sum
            }
        },
        Workload(name: "DispatchQueue.async", size: 50_000, isBaseline: true) { meter in
            nonisolated(unsafe) let box = Box()
            let queue = DispatchQueue(label: "receiver")
            for _ in 0..<3 {
                meter.time(events: meter.size) {
                    for number in 0..<meter.size { queue.async { box.sum &+= number } }
                    queue.sync {}
                }
            }
            try meter.check(box.sum, is: 3 * meter.sumOfNumbers)
        },
    ]
}

extension Meter {
    /// Yields every number first and then reads them all, which spares the stream any switch between threads.
    fileprivate func streamNumbers(expecting sum: Int, _ read: (AsyncStream<Int>) async -> Int) async throws {
        for _ in 0..<3 {
            try await time(
                events: size,
                awaiting: {
                    let (numbers, continuation) = AsyncStream.makeStream(of: Int.self)
                    for number in 0..<size { continuation.yield(number) }
                    continuation.finish()
                    try check(await read(numbers), is: sum)
                })
        }
    }
}
