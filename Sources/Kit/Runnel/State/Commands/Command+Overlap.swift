import Foundation

extension Command {
    /// What becomes of an execution that is asked for while another is running.
    public enum Overlap: Sendable {
        /// It is ignored, and the command is disabled meanwhile: for a button that must not act twice.
        case drop
        /// It starts when those before it have ended, however they end: for edits that must arrive in order.
        case queue
        /// It starts, and the other is cancelled: for work of which only the latest matters.
        case replace
        /// It starts, and the other goes on: for a button on each row.
        case concurrent
    }

    /// Why ``run(_:)`` did not start the work.
    public enum Refusal: LocalizedError {
        /// The command's condition does not hold.
        case disabled
        /// The command is running, and drops what is asked for meanwhile.
        case busy

        /// A sentence for the user.
        public var errorDescription: String? {
            switch self {
            case .disabled: "This action is not available now."
            case .busy: "This action is already under way."
            }
        }
    }
}
