import Runnel

extension Workload {
    /// Subscribing and cancelling.
    static let subscriptions: [Workload] = [
        Workload(name: "churn", size: 200_000) { meter in
            let (subject, box) = (PassthroughSubject<Int, Never>(), Box())
            meter.timeEach(slice: 2_000) { number in
                let token = subject.map { $0 &+ 1 }.filter { $0 > 0 }.sink { box.sum &+= $0 }
                // Now and then, to show that this sink is live and the earlier ones are not.
                if number % 1_000 == 0 { subject.send(0) }
                token.cancel()
            }
            try meter.check(box.sum, is: (meter.size + 999) / 1_000)
        },
        Workload(name: "crowd", size: 100_000) { meter in
            for _ in 0..<5 {
                let (subject, box) = (PassthroughSubject<Int, Never>(), Box())
                meter.time(events: meter.size) {
                    let tokens = (0..<meter.size).map { _ in subject.sink { box.sum &+= $0 } }
                    meter.untimed { subject.send(1) }
                    for token in tokens { token.cancel() }
                }
                subject.send(1)
                try meter.check(box.sum, is: meter.size)
            }
        },
        Workload(name: "subscription", size: 100_000) { meter in
            let (subject, box) = (PassthroughSubject<Int, Never>(), Box())
            var tokens: [AnyCancellable] = []
            tokens.reserveCapacity(meter.size)
            meter.timeEach { _ in tokens.append(subject.sink { box.sum &+= $0 }) }
            withExtendedLifetime(tokens) { subject.send(1) }
            try meter.check(box.sum, is: meter.size)
            meter.note("bytes kept is the size of a live sink on a subject")
        },
    ]
}
