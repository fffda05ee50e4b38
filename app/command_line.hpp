// The command line: its grammar and its help.
#pragma once

namespace carom::app {

/// Does what the line says. Returns false, after showing the help, if it names no command.
bool dispatch(int argc, char** argv);

}  // namespace carom::app
