import Runnel

extension Workload {
    /// Values through a pipeline that is already subscribed.
    static let streams: [Workload] = [
        Workload(name: "send", size: 1_000_000) { meter in
            try meter.sendNumbers(expecting: meter.sumOfNumbers) { $0 }
        },
        Workload(name: "chain", size: 1_000_000) { meter in
            try meter.sendNumbers(expecting: meter.sumOfChain) {
                $0.map { $0 &+ 1 }.filter { $0 & 1 == 0 }.scan(0) { $0 &+ $1 }.map { $0 &* 2 }
            }
        },
        Workload(name: "erased", size: 1_000_000) { meter in
            try meter.sendNumbers(expecting: meter.sumOfChain) {
                $0.map { $0 &+ 1 }.eraseToAnyPublisher()
                    .filter { $0 & 1 == 0 }.eraseToAnyPublisher()
                    .scan(0) { $0 &+ $1 }.eraseToAnyPublisher()
                    .map { $0 &* 2 }.eraseToAnyPublisher()
            }
        },
        Workload(name: "fanout", size: 20_000) { meter in
            let (subject, box) = (PassthroughSubject<Int, Never>(), Box())
            let tokens = (0..<100).map { _ in subject.sink { box.sum &+= $0 } }
            withExtendedLifetime(tokens) { meter.timeEach(slice: 100, eventsPerCall: 100) { subject.send($0) } }
            try meter.check(box.sum, is: 100 * meter.sumOfNumbers)
        },
        Workload(name: "combineLatest", size: 500_000) { meter in
            let (left, right, box) = (PassthroughSubject<Int, Never>(), PassthroughSubject<Int, Never>(), Box())
            let token = left.combineLatest(right).sink { box.sum &+= $0 &+ $1 }
            withExtendedLifetime(token) {
                meter.timeEach(slice: 5_000, eventsPerCall: 2) {
                    left.send($0)
                    right.send($0)
                }
            }
            // Each number after the first makes (n, n - 1) and (n, n).
            try meter.check(box.sum, is: 4 * meter.sumOfNumbers - (meter.size - 1))
        },
        Workload(name: "flatMap", size: 500_000) { meter in
            try meter.sendNumbers(expecting: meter.sumOfNumbers) { $0.flatMap { Just($0) } }
        },
        Workload(name: "switchToLatest", size: 500_000) { meter in
            try meter.sendNumbers(expecting: meter.sumOfNumbers) { $0.map { Just($0) }.switchToLatest() }
        },
        Workload(name: "sequence", size: 1_000_000) { meter in
            for _ in 0..<5 {
                let box = Box()
                meter.time(events: meter.size) {
                    _ = (0..<meter.size).publisher.eraseToAnyPublisher()
                        .map { $0 &+ 1 }.filter { $0 & 1 == 0 }.reduce(0) { $0 &+ $1 }
                        .sink { box.sum = $0 }
                }
                try meter.check(box.sum, is: (meter.size / 2) * (meter.size / 2 + 1))
            }
        },
        Workload(name: "published", size: 1_000_000) { meter in
            let (model, box) = (Counter(), Box())
            let tokens = [model.$count.sink { box.sum &+= $0 }, model.objectWillChange.sink { box.sum &+= 1 }]
            withExtendedLifetime(tokens) { meter.timeEach { model.count = $0 } }
            try meter.check(box.sum, is: meter.sumOfNumbers + meter.size)
        },
    ]
}

private final class Counter: ObservableObject {
    @Published var count: Int = 0
}

extension Meter {
    /// Sends each number below the size through `pipeline` into a sink, and checks the sum.
    func sendNumbers<Pipeline: Publisher<Int, Never>>(
        expecting sum: Int, through pipeline: (PassthroughSubject<Int, Never>) -> Pipeline
    ) throws {
        let (subject, box) = (PassthroughSubject<Int, Never>(), Box())
        let token = pipeline(subject).sink { box.sum &+= $0 }
        withExtendedLifetime(token) { timeEach { subject.send($0) } }
        try check(box.sum, is: sum)
    }

    /// What the chain's sink should add up to, worked out with a plain loop.
    var sumOfChain: Int {
        var (running, sum) = (0, 0)
        for even in stride(from: 2, through: size, by: 2) {
            running &+= even
            sum &+= running &* 2
        }
        return sum
    }
}
