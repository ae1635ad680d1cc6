#include "core/diagnosis/Explanation.h"

#include "core/base/Tr.h"

namespace trainscope {

Error explain(const Cause &cause)
{
    switch (cause.kind) {
    case Cause::Kind::DeviceOom:
        return {Tr::tr("A device ran out of memory."),
                Tr::tr("Lower the batch size or the input size, and make up for it with gradient accumulation. Check "
                       "that no other job shares the device.")};
    case Cause::Kind::HostOom:
        return {cause.isCertain ? Tr::tr("The host ran out of memory.")
                                : Tr::tr("The process was killed, probably because the host ran out of memory."),
                Tr::tr("Use fewer data-loading workers, cache less, or ask for more memory.")};
    case Cause::Kind::Segfault:
        return {Tr::tr("The process crashed with a segmentation fault."),
                Tr::tr("Check that the framework, driver and compiled extensions match. \"python -X faulthandler\" "
                       "shows where it happens.")};
    case Cause::Kind::Abort:
        return {Tr::tr("The process aborted."),
                Tr::tr("A native library gave up. The lines just above usually say which, and why.")};
    case Cause::Kind::Nan:
        return {Tr::tr("The loss is no longer a number."),
                Tr::tr("Go back to an earlier checkpoint, and lower the learning rate, clip gradients or use bf16 in "
                       "place of fp16.")};
    case Cause::Kind::Collective:
        return {Tr::tr("The ranks lost each other, or timed out waiting."),
                Tr::tr("One of them has probably hung or died. Read the log of the rank that stopped first, and check "
                       "the network.")};
    case Cause::Kind::DeviceError:
        return {Tr::tr("A device or its runtime reported a fault."),
                Tr::tr("An assertion or a bad address usually means an index or label out of range. After an ECC "
                       "error, move to another device.")};
    case Cause::Kind::DiskFull:
        return {Tr::tr("The disk or your quota is full."),
                Tr::tr("Free some space, and keep fewer checkpoints. The one being saved is probably incomplete.")};
    case Cause::Kind::DataLoader:
        return {
            Tr::tr("A data-loading worker died."),
            Tr::tr(
                "Use fewer workers, or give the container more shared memory. With no workers, the real error shows.")};
    case Cause::Kind::Preempted:
        return {Tr::tr("The run was stopped from outside."),
                Tr::tr("Check the time limit. If it ended with your login, start it under nohup or tmux.")};
    case Cause::Kind::Interrupted:
        return {Tr::tr("The run was interrupted."), {}};
    case Cause::Kind::Exception:
        break;
    }
    return {Tr::tr("The run ended with an error."), Tr::tr("Read the lines above it in the log.")};
}

QString phraseFor(Cause::Kind kind)
{
    switch (kind) {
    case Cause::Kind::DeviceOom:
        return Tr::tr("out of memory");
    case Cause::Kind::HostOom:
        return Tr::tr("killed");
    case Cause::Kind::Segfault:
    case Cause::Kind::Abort:
        return Tr::tr("crashed");
    case Cause::Kind::Nan:
        return Tr::tr("NaN loss");
    case Cause::Kind::Collective:
        return Tr::tr("ranks out of touch");
    case Cause::Kind::DeviceError:
        return Tr::tr("device fault");
    case Cause::Kind::DiskFull:
        return Tr::tr("disk full");
    case Cause::Kind::DataLoader:
        return Tr::tr("data loader died");
    case Cause::Kind::Preempted:
    case Cause::Kind::Interrupted:
    case Cause::Kind::Exception:
        break;
    }
    return {};
}

} // namespace trainscope
