import Runnel

extension Workload {
    /// An event is one execution, so a cost that is the same at ten times the size means linear time.
    static let commands: [Workload] = [
        Workload(name: "command, queue", size: 2000) { try await $0.runQueue() }
    ]
}

extension Meter {
    /// Times queuing ``size`` executions behind one that waits, and then running them all.
    @MainActor
    fileprivate func runQueue() throws {
        for _ in 0..<3 {
            let gate = PassthroughSubject<String, Never>()
            let command = Command<String, String>(whileRunning: .queue) { input in
                input.isEmpty ? gate.eraseToAnyPublisher() : Just(input).eraseToAnyPublisher()
            }
            command.execute("")
            time(events: size) {
                for number in 1...size { command.execute(String(number)) }
                gate.send(completion: .finished)
            }
            try check(command.result, is: String(size))
        }
    }
}
