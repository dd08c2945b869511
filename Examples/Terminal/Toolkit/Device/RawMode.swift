import Foundation

/// The terminal, switched to single keys and a screen of its own until `restore()`.
struct RawMode {
    /// Where keys come from.
    let keyboard: Int32
    private var original: termios = termios()

    /// Returns nil without a terminal. If standard input is a pipe, it is left for data and keys come from `/dev/tty`.
    init?() {
        guard isatty(STDOUT_FILENO) == 1 else { return nil }
        keyboard = isatty(STDIN_FILENO) == 1 ? STDIN_FILENO : open("/dev/tty", O_RDONLY)
        guard tcgetattr(keyboard, &original) == 0 else { return nil }
    }

    var size: (width: Int, height: Int) {
        var size = winsize()
        let isKnown = ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 && size.ws_row > 0
        return isKnown ? (Int(size.ws_col), Int(size.ws_row)) : (80, 24)
    }

    func enter() {
        var raw = original
        cfmakeraw(&raw)
        tcsetattr(keyboard, TCSANOW, &raw)
        // The alternate screen, marked pastes, and no wrapping in case the terminal disagrees about a width.
        write("\u{1B}[?1049h\u{1B}[?2004h\u{1B}[?7l")
    }

    func restore() {
        write("\u{1B}[0m\u{1B}[?25h\u{1B}[?7h\u{1B}[?2004l\u{1B}[?1049l")
        var original = original
        tcsetattr(keyboard, TCSAFLUSH, &original)
    }

    /// The bytes that are waiting, or nil if the terminal has gone.
    func read() -> [UInt8]? {
        var bytes = [UInt8](repeating: 0, count: 4096)
        let count = Foundation.read(keyboard, &bytes, bytes.count)
        if count > 0 { return Array(bytes[..<count]) }
        return count < 0 && [EINTR, EAGAIN].contains(errno) ? [] : nil
    }

    func write(_ output: String) {
        // A terminal that has gone is noticed by `read()`.
        try? FileHandle.standardOutput.write(contentsOf: Data(output.utf8))
    }
}
