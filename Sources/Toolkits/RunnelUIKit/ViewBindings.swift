#if canImport(UIKit)
// On Linux these files are also built as `RunnelHeadlessBindings`, which lacks Exports.swift and so needs this export.
@_exported import Runnel
import UIKit

/// The publishers, binders and control properties of a view.
///
/// They are reached through `runnel`, since UIKit has already taken names such as `text` and `isEnabled`:
///
///     field.runnel.text.bind(to: model, \.city).store(in: bag)
///
/// None of them keeps the view alive. Extend this type to add your own.
@MainActor
public struct ViewBindings<Base: UIView> {
    /// The view.
    public let base: Base
}

/// Gives every view ``ViewBindings`` of its own type.
public protocol ViewBindingsProvider: AnyObject {}

extension ViewBindingsProvider where Self: UIView {
    /// The view's publishers, binders and control properties.
    @MainActor
    public var runnel: ViewBindings<Self> { ViewBindings(base: self) }
}

extension UIView: ViewBindingsProvider {}
#endif
