import Combine
import Foundation
import RunnelContract
import Testing

/// Shows that the contract check can fail: each pipeline here breaks one clause.
@Suite(.enabled(if: Contract.isCheckable)) struct ContractCheckTests {
    /// Forwards everything, except for the one thing that it gets wrong.
    private struct Broken: Publisher {
        typealias Output = Contract.Item
        typealias Failure = Contract.Fault

        let upstream: AnyPublisher<Output, Failure>
        let clause: Contract.Clause

        func receive<S: Subscriber>(subscriber: S) where S.Input == Output, S.Failure == Failure {
            if clause == .release { _ = Unmanaged.passRetained([subscriber] as AnyObject) }
            upstream.subscribe(
                AnySubscriber(
                    receiveSubscription: {
                        subscriber.receive(subscription: clause == .cancellation ? Subscriptions.empty : $0)
                    },
                    receiveValue: { subscriber.receive($0) + (clause == .demand ? 1 : 0) },
                    receiveCompletion: {
                        subscriber.receive(completion: $0)
                        if clause == .grammar { subscriber.receive(completion: $0) }
                    }
                ))
        }
    }

    @Test(arguments: [Contract.Clause.demand, .grammar, .cancellation, .release])
    func findsTheBrokenClause(clause: Contract.Clause) {
        let violation = #expect(throws: Contract.Violation.self) {
            try Contract.check { Broken(upstream: $0.source(), clause: clause) }
        }
        #expect(violation?.clause == clause)
    }

    @Test func aWaivedClauseIsNotReported() throws {
        try Contract.check(except: [.demand]) { Broken(upstream: $0.source(), clause: .demand) }
    }

    @Test func findsADeadlock() {
        let lock = DispatchSemaphore(value: 0)
        let violation = #expect(throws: Contract.Violation.self) {
            try Contract.check(scripts: 1, patience: 0.05) { rig in
                rig.source().handleEvents(receiveSubscription: { _ in lock.wait() })
            }
        }
        lock.signal()
        #expect(violation?.clause == .liveness)
    }
}
