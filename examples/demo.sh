# Makes the project that `planc demo` runs: a shop's cart with one bug, its tests, a plan, and a scripted agent.
set -eu
mkdir project project/tests
cd project

cat > cart.sh <<'END'
# The price of some items, in cents.
total() { echo $(($1 + $2)); }
END
echo '. ./cart.sh; test "$(total 2 2)" = 4' > tests/pair.sh
echo '. ./cart.sh; test "$(total 3 250)" = 750' > tests/total.sh
cat > test.sh <<'END'
count=0 status=0
echo "TAP version 13"
for test in tests/*.sh; do
    count=$((count + 1))
    if sh "$test"; then echo "ok $count - $test"; else echo "not ok $count - $test"; status=1; fi
done
echo "1..$count"
exit $status
END
echo "default_verify = ['sh test.sh']" > planc.toml
cat > plan.md <<'END'
# Cart

- [ ] T1 Fix the total, which must be the count times the price
- [ ] T2 Add a discount in percent to `cart.sh`
- [ ] T3 Manually try a checkout
END

cat > ../agent.sh <<'END'
case $(cat) in
*'Task: T1'*'was not accepted'*)
    echo "Putting the test back, and mending the code"
    git checkout -q tests/total.sh
    printf '# The price of some items, in cents.\ntotal() { echo $(($1 * $2)); }\n' > cart.sh ;;
*'Task: T1'*)
    echo "Making the test expect what the bug gives"
    echo '. ./cart.sh; test "$(total 3 250)" = 253' > tests/total.sh ;;
*'Task: T2'*)
    echo 'discounted() { echo $(($1 * (100 - $2) / 100)); }' >> cart.sh
    echo '. ./cart.sh; test "$(discounted 750 20)" = 600' > tests/discount.sh ;;
esac
END

git init -q
git config user.name planc
git config user.email planc@example.com
git config commit.gpgsign false
git config core.hooksPath /dev/null
git add -A
git commit -qm "Start the cart"
