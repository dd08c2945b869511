#if !canImport(Darwin)
import RunnelTesting
import Testing

@testable import RunnelEngine

/// `Just` has a subscription for specialised code and another for the rest. A debug build reaches only the second
/// through the public API, so these call both.
struct SingleValueTests {
    enum Form: CaseIterable {
        case loaded, captured
    }

    private final class Token {}

    private final class Listener {
        var subscription: (any Subscription)?
        var events: [String] = []
    }

    private let listener = Listener()

    private func subscribe(in form: Form, to value: Token, holding held: Token) {
        let subscriber = AnySubscriber<Token, Never> { [listener] subscription in
            listener.subscription = subscription
        } receiveValue: { [listener] token in
            listener.events.append(token === held ? "held" : "value")
            listener.subscription?.request(.max(1))
            return .max(1)
        } receiveCompletion: { [listener] _ in
            listener.events.append("finished")
        }
        switch form {
        case .loaded: subscriber.receiveLoaded(value, from: "Just")
        case .captured: subscriber.receiveOnly(value, from: "Just")
        }
    }

    @Test(arguments: Form.allCases) func aRequestDeliversOnceAndLetsGo(form: Form) throws {
        try withLeakCheck { leaks in
            subscribe(in: form, to: leaks.track(Token()), holding: leaks.track(Token()))
            #expect(listener.events == [])
            listener.subscription?.request(.max(1))
        }
        listener.subscription?.request(.unlimited)
        #expect(listener.events == ["value", "finished"])
    }

    @Test(arguments: Form.allCases) func aCancelLetsGoWithoutDelivering(form: Form) throws {
        try withLeakCheck { leaks in
            subscribe(in: form, to: leaks.track(Token()), holding: leaks.track(Token()))
            listener.subscription?.cancel()
        }
        try #require(listener.subscription).request(.unlimited)
        #expect(listener.events == [])
    }

    @Test(arguments: Form.allCases) func aSubscriptionThatIsDroppedUnspentLetsGo(form: Form) throws {
        try withLeakCheck { leaks in
            subscribe(in: form, to: leaks.track(Token()), holding: leaks.track(Token()))
            listener.subscription = nil
        }
        #expect(listener.events == [])
    }
}
#endif
