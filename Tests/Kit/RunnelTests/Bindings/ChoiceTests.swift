import Runnel
import Testing

@MainActor
struct ChoiceTests {
    private final class Picker {
        var index = 1
    }

    private let picker = Picker()

    private var size: ControlProperty<String> {
        ControlProperty(picker, \.index, changes: PassthroughSubject<Void, Never>())
            .choosing(from: ["small", "medium", "large"])
    }

    @Test(arguments: [(1, "medium"), (2, "large"), (-1, "small"), (3, "small")])
    func anIndexReadsAsItsOptionOrElseTheFirst(index: Int, option: String) {
        picker.index = index
        var seen: [String] = []
        size.publisher.sink { seen.append($0) }.cancel()
        #expect(seen == [option])
    }

    @Test(arguments: [("small", 0), ("large", 2), ("enormous", 1)])
    func onlyAnOptionChangesTheIndex(option: String, index: Int) {
        Just(option).bind(to: size).cancel()
        #expect(picker.index == index)
    }
}
