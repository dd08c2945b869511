import Foundation
import Runnel

extension Workload {
    /// The size is how many models the bound one can reach, which should not change what a keystroke costs.
    static let bindings: [Workload] = [
        Workload(name: "binding, keystroke", size: 100) { try await $0.typeIntoBinding() }
    ]
}

private final class Model: ObservableObject {
    @Published var text: String = ""
    var next: Model?
}

extension Meter {
    /// Times each keystroke together with the next turn of the main queue, in which the binding reads the model again.
    @MainActor
    fileprivate func typeIntoBinding() async throws {
        let (field, edits) = (Model(), PassthroughSubject<Void, Never>())
        let models = (0...size).map { _ in Model() }
        for (model, next) in zip(models, models.dropFirst()) { model.next = next }
        let binding = ControlProperty(field, \.text, changes: edits).bind(to: models[0], \.text)
        for slice in 0..<10 {
            await time(events: 10) {
                for number in 0..<10 {
                    field.text = "\(slice)\(number)"
                    edits.send()
                    await withCheckedContinuation { turn in DispatchQueue.main.async { turn.resume() } }
                }
            }
        }
        binding.cancel()
        try check(models[0].text, is: "99")
    }
}
