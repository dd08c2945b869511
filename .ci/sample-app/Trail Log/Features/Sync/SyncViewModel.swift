import Foundation

final class SyncViewModel: ObservableObject {
    @Published private(set) var status = "Idle"

    func sync(_ trails: [Trail]) async {
        status = await Cloud().save(trails) ? "Saved" : "Failed"
    }
}
