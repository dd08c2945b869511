import SwiftUI

struct SettingsScreen: View {
    @StateObject private var model = ViewModel()

    var body: some View { Toggle("Miles", isOn: $model.showsMiles) }
}

extension SettingsScreen {
    final class ViewModel: ObservableObject {
        @Published var showsMiles = false
    }
}
