import Runnel
import Testing

@MainActor
@Suite struct DescriptionTests {
    @Test func stateTypesPrintTheirStateAndNoSecret() {
        let field = ValidatedField("hunter2")
        let command = Command<Void, Int> { Just(1) }
        let pager = Pager<Int, Int>(first: 1) { _ in Just(Page(items: [1, 2], next: nil)) }
        command.execute()
        pager.loadMore()

        #expect("\(field)" == "ValidatedField(validation: valid, isTouched: false)")
        #expect("\(FormState(field))" == "FormState(isValid: true, isPending: false)")
        #expect("\(command)" == "Command(isEnabled: true, isRunning: false, hasResult: true)")
        #expect("\(pager)" == "Pager(items: 2, phase: loaded, isRefreshing: false)")
    }

    @Test func anotherThreadMayPrintOne() async {
        let form = FormState(ValidatedField(1))
        #expect(await Task.detached { "\(form)" }.value == "FormState(on the main actor)")
    }
}
