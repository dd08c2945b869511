import Observation
import RunnelTesting
import Testing

/// Returns the names of the reads that Observation says `change` touches, and checks that it says so beforehand.
@available(iOS 17, macOS 14, *)
@MainActor
private func touched(_ reads: [String: @MainActor () -> Any], by change: () -> Void) -> Set<String> {
    let (names, isOver) = (Locked<Set<String>>([]), Locked(false))
    for (name, read) in reads {
        let before = String(describing: read())
        _ = withObservationTracking(read) {
            guard !isOver.current else { return }
            #expect(MainActor.assumeIsolated { String(describing: read()) } == before)
            names.withLock { _ = $0.insert(name) }
        }
    }
    change()
    isOver.withLock { $0 = true }
    return names.current
}

@MainActor
struct TrackingTests {
    @available(iOS 17, macOS 14, *)
    @Test func aFieldAndItsFormAreTrackedPropertyByProperty() {
        let field = ValidatedField("", rules: [.required("Empty")])
        let form = FormState(field)
        let reads: [String: @MainActor () -> Any] = [
            "value": { field.value }, "isValid": { field.isValid }, "message": { field.message as Any },
            "isTouched": { field.isTouched }, "form": { form.isValid }, "isPending": { form.isPending },
        ]
        #expect(touched(reads) { field.touch() } == ["isTouched", "message"])
        #expect(touched(reads) { field.touch() } == [])
        #expect(touched(reads) { field.value = "a" } == ["value", "isValid", "message", "form"])
        #expect(touched(reads) { field.value = "ab" } == ["value"])
    }

    @available(iOS 17, macOS 14, *)
    @Test func aCommandIsTrackedPropertyByProperty() {
        let service = ManualService<Int, Int>()
        let command = Command<Int, Int> { service.request($0) }
        let reads: [String: @MainActor () -> Any] = [
            "isRunning": { command.isRunning }, "result": { command.result as Any },
            "failure": { command.failure as Any },
        ]
        #expect(touched(reads) { command.execute(1) } == ["isRunning"])
        #expect(touched(reads) { service.emit(1) } == ["result"])
        #expect(touched(reads) { service.fail() } == ["isRunning", "failure"])
    }

    @available(iOS 17, macOS 14, *)
    @Test func aPagersItemsAndPhaseAreTrackedApart() {
        let service = ManualService<Int, Page<Int, Int>>()
        let pager = Pager(first: 0) { service.request($0) }
        let reads: [String: @MainActor () -> Any] = [
            "items": { pager.items }, "phase": { pager.phase }, "state": { pager.state },
        ]
        #expect(touched(reads) { pager.loadMore() } == ["phase", "state"])
        #expect(touched(reads) { service.emit(Page(items: [1, 2], next: 1)) } == ["items", "state"])
        #expect(touched(reads) { service.finish() } == ["phase", "state"])
        #expect(touched(reads) { pager.removeAll { $0 == 1 } } == ["items", "state"])
    }

    @available(iOS 17, macOS 14, *)
    @Test func aCallFromAnObserverJoinsTheChange() {
        let field = ValidatedField("")
        withObservationTracking {
            _ = field.value
        } onChange: {
            MainActor.assumeIsolated { field.touch() }
        }
        let seen = field.$value.map { _ in field.isTouched }.record()
        #expect(touched(["isTouched": { field.isTouched }]) { field.value = "a" } == ["isTouched"])
        #expect(seen.values == [false, true])
    }
}
