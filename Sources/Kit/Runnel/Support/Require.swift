/// Traps on misuse. Unlike `precondition`, it prints its message in release builds too.
package func require(
    _ condition: Bool, _ misuse: @autoclosure () -> String, file: StaticString = #fileID, line: UInt = #line
) {
    if !condition { fatalError(misuse(), file: file, line: line) }
}
