import SwiftUI
import UIKit

/// Shows a view controller among SwiftUI views. The controller is made once, and its bindings keep it up to date.
struct UIKitScreen: UIViewControllerRepresentable {
    let make: @MainActor () -> UIViewController

    func makeUIViewController(context: Context) -> UIViewController {
        make()
    }

    func updateUIViewController(_ controller: UIViewController, context: Context) {}
}
