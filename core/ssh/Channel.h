#pragma once

#include "core/base/Result.h"

namespace trainscope {

class Session;

/// One channel of a session, as a state machine that never blocks. Once handed to a connection, it belongs to that
/// thread, and is destroyed before the session.
class Channel
{
public:
    virtual ~Channel() = default;

    /// Does all that can be done now. Yields 0 once the channel is gone, or else a libssh2 code.
    virtual int advance(Session &session) = 0;
    /// libssh2 opens one channel at a time.
    virtual bool isOpening() const = 0;
    /// Tells its user that the connection has ended.
    virtual void lose(const Error &error) = 0;
};

} // namespace trainscope
