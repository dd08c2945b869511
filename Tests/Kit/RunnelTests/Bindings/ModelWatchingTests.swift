import Foundation
import Observation
import RunnelSimulation
import RunnelTesting
import Testing

@MainActor
private final class Child: ObservableObject {
    @Published var text = ""
    @Published var point = SIMD2<Double>(0, 0)
}

@MainActor
private final class Parent: ObservableObject {
    @Published var optional: Child?
}

private final class Worked: ObservableObject, @unchecked Sendable {
    @Published var number = 1
}

/// The store has a lock, so that the main actor may read it while the worker is held up.
@available(iOS 17, macOS 14, *)
private final class ObservedWorked: Observable, Sendable {
    private let registrar = ObservationRegistrar()
    private let stored = Locked(1)

    var number: Int {
        registrar.access(self, keyPath: \.number)
        return stored.current
    }

    func set(_ number: Int, after holdUp: () -> Void) {
        registrar.withMutation(of: self, keyPath: \.number) {
            holdUp()
            stored.withLock { $0 = number }
        }
    }
}

@MainActor
@Suite(.simulatedStrictly) struct ChildModelTests {
    let bag = CancellableBag()

    @Test func aReplacedChildIsFollowedAndTheOldOneFreed() async {
        let parent = Parent()
        parent.forwardChanges(ofLatest: parent.$optional).store(in: bag)
        let texts = parent.publisher(observing: \.optional?.text).record()
        weak var old: Child?
        for text in ["a", "b"] {
            old = parent.optional
            parent.optional = Child()
            await nextMainTurn()
            parent.optional?.text = text
            await nextMainTurn()
        }
        #expect(texts.values == [nil, "", "a", "", "b"])
        #expect(old == nil)
    }

    @Test func twoModelsBoundBothWaysSettleOnNaNAndStillFollow() async {
        let (left, right) = (Child(), Child())
        ControlProperty(left, \.point, changes: left.objectDidChange).bind(to: right, \.point).store(in: bag)
        let writes = left.$point.dropFirst().record()
        for y in [1.0, 2.0] {
            right.point = SIMD2(.nan, y)
            for _ in 1...4 { await nextMainTurn() }
        }
        #expect(writes.values.map(\.y) == [1, 2])
    }
}

#if os(Linux)
@MainActor
@Suite(.simulated) struct RecheckTests {
    private final class Mixed: ObservableObject, @unchecked Sendable {
        @Published var published = 1
        var plain = 1
    }

    /// What is read at each emission in the 5.5 s after a worker does `write`, directly and by way of a parent.
    private func readings<Model: ObservableObject & Sendable>(
        of model: Model, _ read: @escaping (Model) -> Int, write: @escaping @Sendable (Model) -> Void
    ) async throws -> [Int] {
        let parent = Child()
        let forwarding = parent.forwardChanges(of: model)
        let direct = model.objectDidChange.map { read(model) }.record()
        let forwarded = parent.objectDidChange.map { read(model) }.record()
        DispatchQueue.global().async { write(model) }
        try await Task.sleep(for: .seconds(5.5))
        forwarding.cancel()
        #expect(direct.values == forwarded.values)
        return direct.values
    }

    @Test func aLateWriteIsShownWhenItHasBeenStored() async throws {
        let values = try await readings(of: Mixed(), \.published) { model in
            let token = model.$published.dropFirst().sink { _ in Thread.sleep(forTimeInterval: 0.1) }
            withExtendedLifetime(token) { model.published = 2 }
        }
        #expect(values == [1, 1, 1, 1, 1, 2, 2, 2])
    }

    @Test func aLateWriteToOtherStateIsStillShown() async throws {
        let mixed = try await readings(of: Mixed(), \.plain) { model in
            model.objectWillChange.send()
            Thread.sleep(forTimeInterval: 0.1)
            model.plain = 2
        }
        #expect(mixed == [1, 1, 1, 1, 1, 2, 2, 2])
    }
}
#endif

/// Each worker announces its change, and stores it only once the main actor has looked and found the old value.
@MainActor
struct WorkerChangeTests {
    private func holdingUp(_ write: @escaping @Sendable (_ holdUp: @escaping @Sendable () -> Void) -> Void) {
        let (announced, looked) = (DispatchSemaphore(value: 0), DispatchSemaphore(value: 0))
        Thread.detachNewThread {
            write {
                announced.signal()
                looked.wait()
            }
        }
        onAnotherThread { announced.wait() }
        // The announcement reaches the main actor in one turn, and the look takes another.
        MainActor.runLater { MainActor.runLater { looked.signal() } }
    }

    @Test func anObservableObjectsChangeArrives() async throws {
        let (model, parent) = (Worked(), Child())
        let forwarding = parent.forwardChanges(of: model)
        let numbers = model.publisher(observing: \.number).record()
        let redraws = parent.objectDidChange.map { model.number }.record()
        holdingUp { holdUp in
            let token = model.$number.dropFirst().sink { _ in holdUp() }
            withExtendedLifetime(token) { model.number = 2 }
        }
        try await waitUntil { numbers.values == [1, 2] && redraws.values.last == 2 }
        forwarding.cancel()
    }

    @available(iOS 17, macOS 14, *)
    @Test func anObservableModelsChangeArrives() async throws {
        let model = ObservedWorked()
        let numbers = model.publisher(observing: \.number).record()
        holdingUp { model.set(2, after: $0) }
        try await waitUntil { numbers.values.last == 2 }
    }
}
