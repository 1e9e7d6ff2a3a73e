name: rounds
