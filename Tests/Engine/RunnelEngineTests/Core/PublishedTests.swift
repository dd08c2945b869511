import Combine
import Foundation
import RunnelTesting
import Testing

struct PublishedTests {
    private class Plain {
        @Published var inherited = 0
    }

    private class Model: Plain, ObservableObject {
        @Published var number = 0
    }

    private final class Generic<Value>: Model, CustomReflectable {
        @Published var value: Value?
        var customMirror: Mirror { Mirror(self, children: []) }
    }

    private final class Bridged: NSObject, ObservableObject {
        @Published var number = 0
    }

    private final class OwnPublisher: ObservableObject {
        let objectWillChange = ObservableObjectPublisher()
        @Published var number = 0
    }

    @Test func aWriteSignalsThenSendsThenStores() {
        let model = Model()
        var log: [String] = []
        let tokens = [
            model.$number.sink { log.append("new \($0), old \(model.number)") },
            model.objectWillChange.sink { log.append("will change") },
        ]
        model.number = 1
        model.number = 1
        #expect(log == ["new 0, old 0", "will change", "new 1, old 0", "will change", "new 1, old 1"])
        for token in tokens { token.cancel() }
    }

    @Test func aSubscriberGetsTheLatestValueAfterAGap() {
        let model = Model()
        let recorder = model.$number.record(demand: .max(1))
        model.number = 1
        model.number = 2
        recorder.request(.max(5))
        #expect(recorder.values == [0, 2])
    }

    @Test func thePublisherDoesNotCompleteWhenItsOwnerIsFreed() {
        let recorder = Model().$number.record()
        #expect(recorder.values == [0])
        #expect(recorder.completion == nil)
    }

    @Test func assigningToTheProjectionDoesNothing() {
        let (model, other) = (Model(), Model())
        model.$number = other.$number
        let recorder = model.$number.record()
        other.number = 1
        #expect(recorder.values == [0])
    }

    @Test func assignToAPropertyLastsAsLongAsItsOwner() {
        let rig = OperatorRig()
        var model: Model? = Model()
        let changes = model?.objectWillChange.record()
        rig.a.assertNoFailure().assign(to: &model!.$number)
        #expect(rig.takeEvents() == ["a subscribed", "a asked all"])
        _ = rig.subscribers["a"]?.receive(5)
        #expect(model?.number == 5)
        #expect(changes?.values.count == 1)
        model = nil
        #expect(rig.takeEvents() == ["a cancelled"])
    }

    @Test func assignToAPropertySwallowsTheCompletion() {
        let model = Model()
        let recorder = model.$number.record()
        Just(1).assign(to: &model.$number)
        model.number = 2
        #expect(recorder.values == [0, 1, 2])
        #expect(recorder.completion == nil)
    }

    @Test func objectWillChangeCoversEveryStoredProperty() {
        let (generic, bridged) = (Generic<String>(), Bridged())
        let changes = generic.objectWillChange.merge(with: bridged.objectWillChange).record()
        generic.inherited = 1
        generic.number = 1
        generic.value = "one"
        bridged.number = 1
        #expect(changes.values.count == 4)
        #expect(generic.objectWillChange === generic.objectWillChange)
    }

    @Test func aDeclaredPublisherGetsNoAutomaticSignals() {
        let model = OwnPublisher()
        let changes = model.objectWillChange.record()
        model.number = 1
        #expect(changes.values.isEmpty)
    }

    @Test func observableObjectPublisherDoesNotCountDemand() {
        let publisher = ObservableObjectPublisher()
        var count = 0
        var subscription: (any Subscription)?
        publisher.subscribe(
            AnySubscriber(
                receiveSubscription: { subscription = $0 },
                receiveValue: {
                    count += 1
                    return .none
                }
            ))
        publisher.send()
        subscription?.request(.max(1))
        for _ in 0..<3 { publisher.send() }
        subscription?.cancel()
        #expect(count == 3)
    }
}
