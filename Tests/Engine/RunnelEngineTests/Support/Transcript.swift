import Combine
import Foundation
import RunnelTesting
import Testing

/// A pipeline, and a conversation with it that shows every event in order.
///
/// A step reads `action -> event, event`, or `action -> nothing`. A step with no arrow only sets the scene, and may
/// hold several actions with `;` between them. The pipeline is subscribed to first, unless a step does that.
///
/// | Action | Meaning |
/// |---|---|
/// | `subscribe`, `request 2`, `request all`, `cancel` | The subscriber does so. |
/// | `extra 2` | From now on the subscriber returns this demand for each value. |
/// | `inside ACTION` | The subscriber performs the action inside its next value callback. |
/// | `a 7`, `a finish`, `a fail` | Upstream `a` sends that. `passthrough` and `current` are the subjects. |
/// | `a stall`, `a offer` | `a` will hold back its subscription; `a` hands over a subscription. |
/// | `wait 2` | Two seconds pass. `wait 0` runs the work that is due. |
///
/// The subscriber logs `subscription`, `got 7`, `finished` and `failed boom`. An upstream logs `a subscribed`,
/// `a asked 2`, `a cancelled` and, when a value of its returns demand, `a returned 2`.
struct Transcript: Sendable, CustomTestStringConvertible {
    let testDescription: String
    private let build: @Sendable (OperatorRig) -> any Publisher
    private let steps: [String]
    private let location: SourceLocation

    init(
        _ name: String,
        _ build: @escaping @Sendable (OperatorRig) -> any Publisher,
        _ steps: String...,
        location: SourceLocation = #_sourceLocation
    ) {
        testDescription = name
        self.build = build
        self.steps = steps
        self.location = location
    }

    func verify() throws {
        let rig = OperatorRig()
        let script = steps.map { $0.components(separatedBy: " -> ") }
        if !script.contains(where: { $0[0].hasSuffix("subscribe") }) { rig.subscribe(to: build(rig)) }
        for step in script {
            _ = rig.takeEvents()
            for action in step[0].components(separatedBy: "; ") {
                try perform(action.components(separatedBy: " "), on: rig)
            }
            guard step.count > 1 else { continue }
            let events = rig.takeEvents()
            let seen = events.isEmpty ? "nothing" : events.joined(separator: ", ")
            try #require(seen == step[1], "after \(step[0])", sourceLocation: location)
        }
    }

    private func perform(_ words: [String], on rig: OperatorRig) throws {
        func number() throws -> Int { try #require(Int(words[1]), sourceLocation: location) }
        func demand() throws -> Subscribers.Demand { words[1] == "all" ? .unlimited : .max(try number()) }
        func subscription() throws -> any Subscription { try #require(rig.subscription, sourceLocation: location) }

        switch words[0] {
        case "subscribe": rig.subscribe(to: build(rig))
        case "request": try subscription().request(demand())
        case "cancel": try subscription().cancel()
        case "extra": rig.extra = try demand()
        case "wait": rig.scheduler.advance(by: .seconds(try number()))
        case "inside":
            rig.onNextValue = { [unowned rig] in
                do { try perform(Array(words.dropFirst()), on: rig) } catch { rig.log("\(error)") }
                rig.log("back")
            }
        case let name where words[1] == "stall": rig.stalled.insert(name)
        case let name where words[1] == "offer": rig.offerSubscription(from: name)
        case let name:
            let target = try #require(receiver(named: name, on: rig), sourceLocation: location)
            switch words[1] {
            case "finish": target.receive(completion: .finished)
            case "fail": target.receive(completion: .failure(.boom))
            default:
                let returned = target.receive(try number())
                if returned > 0 { rig.log("\(name) returned \(returned.word)") }
            }
        }
    }

    private func receiver(named name: String, on rig: OperatorRig) -> AnySubscriber<Int, Fault>? {
        let subjects: [String: any Subject<Int, Fault>] = ["passthrough": rig.passthrough, "current": rig.current]
        guard let subject = subjects[name] else { return rig.subscribers[name] }
        return AnySubscriber(
            receiveValue: {
                subject.send($0)
                return .none
            },
            receiveCompletion: { subject.send(completion: $0) }
        )
    }
}
