from tests.servers import wait_until


def waited_for(visitor, address):
    """A page or a part that asks again for itself until its search is done."""
    answers = []

    def has_come():
        answers.append(visitor.get(address))
        return 'hx-trigger="every' not in answers[-1].text

    wait_until(has_come)
    return answers[-1]
