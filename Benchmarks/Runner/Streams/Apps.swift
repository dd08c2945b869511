import Foundation
import Runnel
import RunnelBenchmarkLibrary

extension Workload {
    /// What apps do, so that the engine is not tuned to `Int` alone.
    static let apps: [Workload] = [
        Workload(name: "struct values", size: 500_000) { meter in
            let messages = (0..<16).map { Message(id: $0, sender: "a sender too long to inline \($0)", text: "Hello") }
            let (subject, box) = (PassthroughSubject<Message, Never>(), Box())
            let token = subject.filter { !$0.text.isEmpty }
                .removeDuplicates { $0.id == $1.id }
                .map { Message(id: 1, sender: $0.text, text: $0.sender) }
                .sink { box.sum &+= $0.id }
            withExtendedLifetime(token) { meter.timeEach { subject.send(messages[$0 & 15]) } }
            try meter.check(box.sum, is: meter.size)
        },
        Workload(name: "flatMap to erased", size: 200_000) { meter in
            try meter.sendNumbers(expecting: meter.sumOfNumbers) { $0.flatMap { Just($0).eraseToAnyPublisher() } }
        },
        Workload(name: "generic pipeline", size: 200_000) { meter in
            try meter.sendNumbers(expecting: meter.sumOfChain) { runningTotals(of: $0) }
        },
        Workload(name: "receive(on:)", size: 50_000) { meter in
            let (subject, box, queue) = (PassthroughSubject<Int, Never>(), Box(), DispatchQueue(label: "receiver"))
            let token = subject.receive(on: queue).sink { box.sum &+= $0 }
            for _ in 0..<3 {
                meter.time(events: meter.size) {
                    for number in 0..<meter.size { subject.send(number) }
                    queue.sync {}
                }
            }
            token.cancel()
            try meter.check(box.sum, is: 3 * meter.sumOfNumbers)
        },
        Workload(name: "four threads", size: 250_000) { meter in
            nonisolated(unsafe) let subject = PassthroughSubject<Int, Never>()
            let box = Box()
            let token = subject.sink { box.sum &+= $0 }
            for _ in 0..<3 {
                meter.time(events: 4 * meter.size) {
                    onThreads(4) { for number in 0..<meter.size { subject.send(number) } }
                }
            }
            token.cancel()
            try meter.check(box.sum, is: 3 * 4 * meter.sumOfNumbers)
        },
        Workload(name: "view model", size: 50_000) { meter in
            let box = Box()
            meter.timeEach(slice: 1_000) { number in
                let model = Profile()
                let token = model.objectWillChange.sink { box.sum &+= number }
                withExtendedLifetime(token) { model.age = 1 }
            }
            try meter.check(box.sum, is: meter.sumOfNumbers)
        },
    ]
}

private struct Message {
    let id: Int
    let sender: String
    let text: String
}

private final class Profile: ObservableObject {
    @Published var name: String = ""
    @Published var email: String = ""
    @Published var city: String?
    @Published var age: Int = 0
    @Published var score: Double = 0
    @Published var tags: [String] = []
    @Published var joined: Date?
    @Published var isLoading: Bool = false
    @Published var isValid: Bool = false
    @Published var failure: (any Error)?
}

private func onThreads(_ count: Int, _ body: @escaping @Sendable () -> Void) {
    let done = DispatchSemaphore(value: 0)
    for _ in 0..<count {
        Thread.detachNewThread {
            body()
            done.signal()
        }
    }
    for _ in 0..<count { done.wait() }
}
