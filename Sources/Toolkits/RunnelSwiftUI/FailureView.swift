#if canImport(SwiftUI)
import SwiftUI

/// Why something failed, and a button to try again.
struct FailureView: View {
    let error: any Error
    let retry: (@MainActor () -> Void)?

    var body: some View {
        VStack(spacing: 8) {
            Text(error.localizedDescription).multilineTextAlignment(.center)
            if let retry {
                Button("Retry") { retry() }.buttonStyle(.bordered)
            }
        }
    }
}
#endif
