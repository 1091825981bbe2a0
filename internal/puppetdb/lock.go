package puppetdb

import (
	"context"
	"time"
)

// waitForLock takes the lock that a file stands for. The system gives it back if the process is killed.
func waitForLock(ctx context.Context, file string) (unlock func(), err error) {
	for {
		if unlock, err := tryLock(file); unlock != nil || err != nil {
			return unlock, err
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}
