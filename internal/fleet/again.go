package fleet

import "context"

// eachUntilSettled is [Each] for a pool whose Again is set. No outcome is final before the last round, so all wait.
func eachUntilSettled[R any](
	ctx context.Context, pool Pool, members []Member, newWork func() Work[R], done func(Member, R, error) error,
) (err error) {
	type outcome struct {
		result R
		err    error
	}
	outcomes := make(map[string]outcome, len(members))
	keep := func(member Member, result R, err error) error {
		outcomes[member.Name] = outcome{result, err}
		return nil
	}
	again := pool.Again
	pool.Again = nil
	for due := members; len(due) > 0; {
		if err := Each(ctx, pool, due, newWork, keep); err != nil {
			return err
		}
		if due, err = again(ctx, members); err != nil {
			return err
		}
	}
	for _, member := range members {
		if err := done(member, outcomes[member.Name].result, outcomes[member.Name].err); err != nil {
			return err
		}
	}
	return nil
}
