#pragma once

namespace carom {

struct Emitters {};

}  // namespace carom
