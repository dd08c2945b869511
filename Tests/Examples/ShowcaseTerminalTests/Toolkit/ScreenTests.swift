import RunnelTesting
import Testing

@testable import ShowcaseTerminal

@MainActor
struct ScreenTests {
    struct Row: Identifiable {
        let id: Int
    }

    final class Model: ObservableObject {
        @Published var name = ""
        @Published var size = "S"
        @Published var rows = (0..<100_000).map(Row.init)
        var events: [String] = []
    }

    let model = Model()

    func form(isSecure: Bool = false) -> Screen {
        Screen(observing: model) { [model] in
            TextField("Name", text: Binding(model, \.name), isSecure: isSecure)
            Picker("Size", selection: Binding(model, \.size), options: ["S", "M", "L"]) { $0 }
            Button("Save", key: .control("s"), isEnabled: !model.name.isEmpty) { model.events.append("save") }
        }
    }

    func list() -> Screen {
        Screen(observing: model) { [model] in
            TextField("Name", text: Binding(model, \.name))
            List("rows", model.rows) {
                model.events.append("select \($0.id)")
            } onReachEnd: {
                model.events.append("end")
            } row: {
                model.events.append("draw")
                return Text("\($0.id)")
            }
            Text("footer")
        }
    }

    func shown(_ screen: Screen, width: Int = 40) -> [String] {
        screen.lines(width: width, height: 5).map(\.plain)
    }

    nonisolated static let edits: [([Key], String)] = [
        ([.backspace], "São Paul"),
        ([.left, .left, .text("x"), .text("y")], "São Pauxylo"),
        ([.home, .backspace, .right, .delete], "So Paulo"),
        ([.home, .left, .end, .right, .text("!")], "São Paulo!"),
        ([.control("w")], "São "),
        ([.left, .control("u")], "o"),
        ([.left, .control("k"), .text("a")], "São Paula"),
    ]

    @Test(arguments: edits)
    func aTextFieldEditsAtItsCaret(keys: [Key], expected: String) {
        model.name = "Sa\u{303}o Paulo"
        keys.forEach(form().press)
        #expect(model.name == expected)
    }

    @Test func aLongTextScrollsToKeepTheCaretInView() {
        let screen = form()
        screen.press(.text("start " + String(repeating: "東", count: 50) + " end"))
        #expect(shown(screen, width: 20)[0] == "› Name: 東東 end ")
        screen.press(.home)
        #expect(shown(screen, width: 20)[0] == "› Name: start 東東…")
    }

    @Test(arguments: ["p", "pâss", "a much longer passphrase"])
    func aSecureFieldGivesAwayNoLength(password: String) {
        let screen = form(isSecure: true)
        #expect(screen.printed == "Name: \nSize: S")
        [.text(password), .home, .text("!?"), .backspace].forEach(screen.press)
        #expect(model.name == password + "!")
        #expect(shown(screen)[0] == "› Name: •••••••• ")
        #expect(screen.printed == "Name: ••••••••\nSize: S")
    }

    @Test func keysGoToTheFocusedControl() {
        let screen = form()
        [.tab, .left, .text("x")].forEach(screen.press)
        #expect(shown(screen)[1] == "› Size:  S  M [L]")
        #expect(shown(screen, width: 15)[1] == "› Size: ‹ L ›")
        [.backTab, .text("y"), .right].forEach(screen.press)
        #expect(model.name == "y")
        #expect(model.size == "L")
    }

    @Test func aButtonActsOnlyWhileEnabled() {
        [.control("s"), .text("a"), .control("s")].forEach(form().press)
        #expect(model.events == ["save"])
    }

    @Test func aListMakesOnlyItsVisibleRows() {
        let screen = list()
        #expect(shown(screen) == ["› Name:  ", "▸ 0", "  1", "  2", "footer"])
        #expect(model.events == ["draw", "draw", "draw"])
        [.pageDown, .down, .enter].forEach(screen.press)
        #expect(model.events.last == "select 4")
        #expect(shown(screen)[1...3] == ["  2", "  3", "▸ 4"])
    }

    @Test func theHighlightFollowsItsItemAndOutlivesIt() {
        let screen = list()
        screen.press(.down)
        model.rows = [7, 8, 1].map(Row.init)
        #expect(shown(screen)[1...3] == ["  7", "  8", "▸ 1"])
        model.rows = [Row(id: 9)]
        #expect(shown(screen)[1] == "▸ 9")
        model.rows = []
        [.down, .enter].forEach(screen.press)
        #expect(shown(screen).count == 2)
    }

    @Test func everyFrameThatShowsTheEndReportsIt() {
        let screen = list()
        func endsAfterDrawing() -> Int {
            _ = shown(screen)
            return model.events.count { $0 == "end" }
        }
        #expect(endsAfterDrawing() == 0)
        [.tab, .end].forEach(screen.press)
        #expect(endsAfterDrawing() == 1)
        #expect(endsAfterDrawing() == 2)
        screen.press(.home)
        #expect(endsAfterDrawing() == 2)
        model.rows = []
        #expect(endsAfterDrawing() == 3)
    }

    @Test func textWrapsUnlessItIsARow() {
        let screen = Screen(observing: model) {
            Text("one two three").unwrapped
            Text(String(repeating: "word ", count: 100_000))
        }
        #expect(shown(screen, width: 10) == ["one two t…"] + Array(repeating: "word word ", count: 4))
    }

    @Test func aWindowFitsAnySize() {
        model.name = "東京 and more"
        let window = Window(pages: [.init(title: "List", screen: list())])
        for (width, height) in [(1, 1), (2, 4), (3, 40), (10, 3), (11, 6), (200, 2)] {
            let lines = window.lines(width: width, height: height)
            #expect(lines.count == height)
            #expect(lines.allSatisfy { $0.width <= width })
        }
    }

    @Test func aWindowHearsOnlyThePageThatIsShowing() {
        let other = Model()
        let window = Window(pages: [
            .init(title: "Form", screen: form()),
            .init(title: "Other", screen: Screen(observing: other) { Text("other") }),
        ])
        let changes = window.willChange.record()
        other.name = "hidden"
        #expect(changes.values.isEmpty)
        window.press(.control("p"))
        other.name = "showing"
        #expect(changes.values.count == 1)
        #expect(window.lines(width: 40, height: 5)[0].plain == " F1 Form  [F2 Other]")
        window.press(.function(1))
        #expect(window.lines(width: 40, height: 5)[0].plain == "[F1 Form]  F2 Other ")
    }
}
