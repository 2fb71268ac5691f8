def test_home_lists_the_parties_run_and_then_those_joined_in_alphabetical_order(owner, gm):
    parties = {"Mine": owner.party(), "Zebras": gm.party(), "apes": gm.party()}
    for name, party in parties.items():
        owner.character(party=party)
        party.name = name
        party.save(update_fields=["name"])
    listed = owner.get("/").text.partition("Your parties")[2]
    assert [listed.count(f">{name}<") for name in parties] == [1, 1, 1]
    assert listed.index(">Mine<") < listed.index(">apes<") < listed.index(">Zebras<")
