#if GTK
extension GTKObject {
    /// A property, as a publisher, a binder or one end of a two-way binding.
    ///
    /// It writes what it is given, so `"label"` is parsed as markup on a label that has `use-markup` set.
    public func property<Value: GTKValue & Equatable>(
        _ name: String, as _: Value.Type = Value.self
    ) -> ControlProperty<Value> {
        // GLib takes `max_length` for `max-length` everywhere but in a signal's detail.
        let canonicalName = specification(of: name).map { String(cString: g_param_spec_get_name($0)) } ?? name
        return ControlProperty(
            lifetime,
            get: { _ in self.value(of: name) },
            set: { _, value in self.set(name, to: value) },
            changes: signal("notify::\(canonicalName)")
        )
    }

    /// Reads a property. Those of a destroyed object read as zero, `false`, empty or `nil`.
    public func value<Value: GTKValue>(of name: String, as _: Value.Type = Value.self) -> Value {
        GValue.with(specification(of: name)?.pointee.value_type ?? Value.gType) { gValue in
            if let object { g_object_get_property(object, name, gValue) }
            return Value(converting: gValue)
        }
    }

    /// Writes a property.
    public func set(_ name: String, to value: some GTKValue) {
        guard let type = specification(of: name)?.pointee.value_type else { return }
        GValue.with(type) { gValue in
            value.write(convertingTo: gValue)
            g_object_set_property(object, name, gValue)
        }
    }

    /// `nil` once the object has been destroyed.
    private func specification(of name: String) -> UnsafeMutablePointer<GParamSpec>? {
        guard let object else { return nil }
        guard let specification = runnel_find_property(object, name) else {
            fatalError("\(runnel_type_of(object).typeName) has no property “\(name)”.")
        }
        return specification
    }
}
#endif
